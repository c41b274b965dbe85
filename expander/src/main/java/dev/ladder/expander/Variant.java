package dev.ladder.expander;

import java.lang.classfile.MethodModel;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.AccessFlag;
import java.util.Collections;
import java.util.List;

/**
 * One meaning of the vocabulary, for one template.
 *
 * @param name the class that holds the result
 * @param width what makes up a real
 * @param plain whether all memory is a whole Java array; other variants take any memory
 */
record Variant(ClassDesc template, ClassDesc name, Scalar type, Width width, boolean plain, int parameter) {
    static final String VOCABULARY = "dev/ladder/internal/cpu/arithmetic/";

    private static final String TWO_HALVES = "TwoHalves";

    enum Width {
        SCALAR("Scalar", 0),
        VECTOR("Vector", 1),
        TWO_VECTORS("TwoVectors", 2),
        TWO_SCALARS("TwoScalars", 3);

        private final String title;
        private final int key;

        Width(String title, int key) {
            this.title = title;
            this.key = key;
        }

        /** Returns the width of each half, or this if there are no halves. */
        Width half() {
            return this == SCALAR || this == TWO_SCALARS ? SCALAR : VECTOR;
        }

        int pieces() {
            return this == half() ? 1 : 2;
        }
    }

    enum Scalar {
        FLOAT64("Float64"),
        COMPLEX128("Complex128"),
        FLOAT32("Float32"),
        COMPLEX64("Complex64");

        private final String title;

        Scalar(String title) {
            this.title = title;
        }

        boolean isSinglePrecision() {
            return this == FLOAT32 || this == COMPLEX64;
        }

        boolean isComplex() {
            return this == COMPLEX64 || this == COMPLEX128;
        }
    }

    static Variant of(ClassDesc template, Scalar type, Width width, boolean plain, int parameter) {
        String name = type.title + width.title + (parameter == 0 ? "" : parameter) + (plain ? "" : "Anywhere");
        return new Variant(template, template.nested(name), type, width, plain, parameter);
    }

    /** Returns the number by which {@code Variants} asks for this one. */
    int key() {
        int scalar = (type.isSinglePrecision() ? 4 : 0) + (type.isComplex() ? 2 : 0);
        return 32 * parameter + 8 * width.key + scalar + (plain ? 1 : 0);
    }

    /** Returns the meaning within a body, which differs where a real is taken apart or the memory is known. */
    Variant within(MethodModel body) {
        boolean halves = body.parent().orElseThrow().thisClass().name().equalsString(VOCABULARY + TWO_HALVES);
        boolean inPlain = plain || Bodies.mark(body, "Plain").isPresent();
        return new Variant(template, name, type, halves ? width.half() : width, inPlain, parameter);
    }

    /** Returns whether the type exists only in templates. */
    static boolean isAbstract(ClassDesc type) {
        String descriptor = type.descriptorString();
        return descriptor.startsWith(VOCABULARY, 1)
                && (descriptor.endsWith("/Value;") || descriptor.endsWith("/Real;") || descriptor.endsWith("/Mask;"));
    }

    static boolean mentionsAbstract(MethodTypeDesc type) {
        return isAbstract(type.returnType()) || type.parameterList().stream().anyMatch(Variant::isAbstract);
    }

    /** Returns what stands on the operand stack for one value of a template's type. */
    List<TypeKind> flatten(ClassDesc declared) {
        if (!isAbstract(declared)) {
            return List.of(TypeKind.from(declared).asLoadable());
        }
        TypeKind real = type.isSinglePrecision() ? TypeKind.FLOAT : TypeKind.DOUBLE;
        TypeKind primitive = declared.displayName().equals("Mask") ? TypeKind.INT : real;
        int parts = declared.displayName().equals("Value") && type.isComplex() ? 2 : 1;
        return Collections.nCopies(
                parts * width.pieces(), width.half() == Width.SCALAR ? primitive : TypeKind.REFERENCE);
    }

    /** Returns the class that holds the body of an abstract type's native method. */
    String implementation(MethodModel declared) {
        String precision = type.isSinglePrecision() ? "Float" : "Double";
        boolean perLane = !declared.flags().has(AccessFlag.STATIC)
                || mentionsAbstract(declared.methodTypeSymbol())
                || declared.methodName().equalsString("lanes")
                || declared.methodName().equalsString("isVector");
        List<String> byWidth = switch (Classes.owner(declared).displayName()) {
            case "Mask" -> List.of("OneTruth", "TruthLanes", TWO_HALVES);
            case "Real" -> List.of("One" + precision, precision + "Lanes", TWO_HALVES);
            default -> Collections.nCopies(3, type.isComplex() ? "ComplexArithmetic" : "RealArithmetic");
        };
        return byWidth.get(perLane ? Math.min(width.key, 2) : 0);
    }

    String memorySuffix() {
        return plain ? "Plain" : "Anywhere";
    }
}
