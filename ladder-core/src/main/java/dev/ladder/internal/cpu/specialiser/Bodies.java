package dev.ladder.internal.cpu.specialiser;

import dev.ladder.internal.cpu.arithmetic.Inline;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.annotation.Annotation;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.AccessFlag;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the code that a call in a template stands for. */
final class Bodies {
    private static final ClassFile PARSER =
            ClassFile.of(ClassFile.DebugElementsOption.DROP_DEBUG, ClassFile.LineNumbersOption.DROP_LINE_NUMBERS);

    private final Map<String, ClassModel> classes = new HashMap<>();

    ClassModel parse(String internalName) {
        return classes.computeIfAbsent(internalName, Bodies::read);
    }

    private static ClassModel read(String internalName) {
        try (InputStream in = Bodies.class.getResourceAsStream("/" + internalName + ".class")) {
            return PARSER.parse(Objects.requireNonNull(in, internalName).readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns whether a method is expanded into its callers, and so has no copy of its own. */
    static boolean isExpanded(MethodModel method) {
        MethodTypeDesc type = method.methodTypeSymbol();
        return Variant.isAbstract(type.returnType())
                || type.parameterList().stream().anyMatch(Variant::isAbstract)
                || isMarked(method, Inline.class);
    }

    static boolean isMarked(MethodModel method, Class<? extends Annotation> annotation) {
        return method.findAttribute(Attributes.runtimeVisibleAnnotations()).stream()
                .flatMap(attribute -> attribute.annotations().stream())
                .anyMatch(mark -> mark.className().equalsString(annotation.descriptorString()));
    }

    /** Returns the method to expand in place of a call, or null if the call stays. */
    @Nullable
    MethodModel expansionOf(InvokeInstruction call, Variant variant) {
        String owner = call.owner().asInternalName();
        boolean vocabulary = owner.startsWith(Variant.VOCABULARY);
        if (!vocabulary && !(call.opcode() == Opcode.INVOKESTATIC && owner.startsWith("dev/ladder/"))) {
            return null;
        }
        for (MethodModel method : parse(owner).methods()) {
            if (method.methodName().equals(call.name()) && method.methodType().equals(call.type())) {
                ClassDesc declaring = call.owner().asSymbol();
                if (method.flags().has(AccessFlag.NATIVE) && Variant.isAbstract(declaring)) {
                    return implementation(declaring, call.name().stringValue(), variant);
                }
                return vocabulary || isExpanded(method) ? method : null;
            }
        }
        return null;
    }

    private MethodModel implementation(ClassDesc declaring, String name, Variant variant) {
        String nameForMemory = name + variant.memorySuffix();
        for (String implementation : variant.implementations(declaring)) {
            for (MethodModel method : parse(Variant.VOCABULARY + implementation).methods()) {
                if (method.methodName().equalsString(name)
                        || method.methodName().equalsString(nameForMemory)) {
                    return method;
                }
            }
        }
        throw new IllegalStateException(declaring.displayName() + "." + name + " has no body for " + variant);
    }
}
