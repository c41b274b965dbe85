package dev.ladder.internal.cpu.specialiser;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.arithmetic.Plain;
import dev.ladder.internal.cpu.arithmetic.Value;
import java.lang.classfile.MethodModel;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.util.Collections;
import java.util.List;

/**
 * One meaning of the vocabulary.
 *
 * @param vectors how many make up a real: 1 or 2, or 0 for a primitive
 * @param plain whether all memory is a whole Java array; other variants take any memory
 */
record Variant(ElementType<?> type, int vectors, boolean plain) {
    static final String VOCABULARY = Value.class.getPackageName().replace('.', '/') + "/";

    private static final String TWO_VECTORS = "TwoVectors";

    /** Returns the meaning within a body, which differs where a real is taken apart or the memory is known. */
    Variant within(MethodModel body) {
        boolean halves = body.parent().orElseThrow().thisClass().name().equalsString(VOCABULARY + TWO_VECTORS);
        return new Variant(type, halves ? 1 : vectors, plain || Bodies.isMarked(body, Plain.class));
    }

    /** Returns whether the type exists only in templates. */
    static boolean isAbstract(ClassDesc type) {
        String descriptor = type.descriptorString();
        return descriptor.startsWith(VOCABULARY, 1)
                && (descriptor.endsWith("/Value;") || descriptor.endsWith("/Real;") || descriptor.endsWith("/Mask;"));
    }

    /** Returns what stands on the operand stack for one value of a template's type. */
    List<TypeKind> flatten(ClassDesc declared) {
        if (!isAbstract(declared)) {
            return List.of(TypeKind.from(declared).asLoadable());
        }
        TypeKind real = type.isSinglePrecision() ? TypeKind.FLOAT : TypeKind.DOUBLE;
        TypeKind primitive = declared.displayName().equals("Mask") ? TypeKind.INT : real;
        int parts = declared.displayName().equals("Value") ? type.parts() : 1;
        return vectors == 0
                ? Collections.nCopies(parts, primitive)
                : Collections.nCopies(parts * vectors, TypeKind.REFERENCE);
    }

    /** Returns the classes that may hold the bodies of an abstract type's native methods, first choice first. */
    List<String> implementations(ClassDesc declared) {
        String precision = type.isSinglePrecision() ? "Float" : "Double";
        String mask = vectors == 0 ? "OneTruth" : "TruthLanes";
        String real = vectors == 0 ? "One" + precision : precision + "Lanes";
        return switch (declared.displayName()) {
            case "Mask" -> List.of(vectors == 2 ? TWO_VECTORS : mask);
            case "Real" -> List.of(vectors == 2 ? TWO_VECTORS : real, "One" + precision);
            default -> List.of(type.isComplex() ? "ComplexArithmetic" : "RealArithmetic");
        };
    }

    String memorySuffix() {
        return plain ? "Plain" : "Anywhere";
    }
}
