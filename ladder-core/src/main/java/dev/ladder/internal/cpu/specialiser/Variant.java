package dev.ladder.internal.cpu.specialiser;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.arithmetic.Value;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.util.Collections;
import java.util.List;

/** One meaning of the vocabulary. {@code plain} memory is a whole Java array; other variants take any memory. */
record Variant(ElementType<?> type, boolean vector, boolean plain) {
    static final String VOCABULARY = Value.class.getPackageName().replace('.', '/') + "/";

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
        return switch (declared.displayName()) {
            case "Mask" -> List.of(vector ? TypeKind.REFERENCE : TypeKind.INT);
            case "Real" -> List.of(vector ? TypeKind.REFERENCE : real);
            default -> Collections.nCopies(type.parts(), vector ? TypeKind.REFERENCE : real);
        };
    }

    /** Returns the classes that may hold the bodies of an abstract type's native methods, first choice first. */
    List<String> implementations(ClassDesc declared) {
        String precision = type.isSinglePrecision() ? "Float" : "Double";
        return switch (declared.displayName()) {
            case "Mask" -> List.of(vector ? "TruthLanes" : "OneTruth");
            case "Real" -> vector ? List.of(precision + "Lanes", "One" + precision) : List.of("One" + precision);
            default -> List.of(type.isComplex() ? "ComplexArithmetic" : "RealArithmetic");
        };
    }

    String memorySuffix() {
        return plain ? "Plain" : "Anywhere";
    }
}
