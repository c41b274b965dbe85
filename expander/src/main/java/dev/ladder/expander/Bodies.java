package dev.ladder.expander;

import java.lang.classfile.Annotation;
import java.lang.classfile.AttributedElement;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeElement;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.reflect.AccessFlag;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the code that a call in a template stands for. */
final class Bodies {
    static final ClassDesc VARIANTS = ClassDesc.of("dev.ladder.internal.cpu.runtime.Variants");

    private static final ClassFile PARSER = ClassFile.of(ClassFile.DebugElementsOption.DROP_DEBUG);

    private final Map<String, ClassModel> classes = new HashMap<>();
    private final IdentityHashMap<MethodModel, Body> bodies = new IdentityHashMap<>();
    private final IdentityHashMap<MemberRefEntry, Optional<MethodModel>> callees = new IdentityHashMap<>();
    private final IdentityHashMap<MethodModel, Boolean> expanded = new IdentityHashMap<>();

    Bodies(Classes compiled) {
        for (String name : compiled.names()) {
            classes.put(name, PARSER.parse(compiled.bytes(name)));
        }
    }

    List<MethodModel> methods(String className) {
        ClassModel model = classes.get(className);
        return model == null ? List.of() : model.methods();
    }

    Body body(MethodModel method) {
        return bodies.computeIfAbsent(method, Body::of);
    }

    List<CodeElement> code(MethodModel method) {
        return body(method).code();
    }

    /** Returns whether a static field is initialised as {@code Variants.parameter()}. */
    boolean holdsParameter(FieldInstruction field) {
        List<CodeElement> code = methods(field.owner().asInternalName()).stream()
                .filter(method -> method.methodName().equalsString("<clinit>"))
                .flatMap(method -> code(method).stream())
                .toList();
        return IntStream.range(1, code.size())
                .anyMatch(at -> code.get(at) instanceof FieldInstruction put
                        && put.opcode() == Opcode.PUTSTATIC
                        && put.field().equals(field.field())
                        && code.get(at - 1) instanceof InvokeInstruction call
                        && call.owner().matches(VARIANTS)
                        && call.name().equalsString("parameter"));
    }

    /** Returns the method that a call names, if a class of this module declares it. */
    @Nullable
    MethodModel callee(InvokeInstruction call) {
        return callees.computeIfAbsent(
                        call.method(),
                        _ -> methods(call.owner().asInternalName()).stream()
                                .filter(method -> method.methodName().equals(call.name())
                                        && method.methodType().equals(call.type()))
                                .findAny())
                .orElse(null);
    }

    /** Returns whether a method is expanded into the kernels that call it. */
    boolean isExpanded(MethodModel method) {
        return expanded.computeIfAbsent(
                method, _ -> isVocabulary(method) || mark(method, "Inline").isPresent());
    }

    /** Returns whether a method has a meaning only within a variant. */
    boolean needsVariant(MethodModel method) {
        for (CodeElement element : code(method)) {
            MethodModel callee = element instanceof InvokeInstruction call ? callee(call) : null;
            if (callee != null && isExpanded(callee) && needsVariant(callee)) {
                return true;
            }
        }
        return isVocabulary(method);
    }

    private static boolean isVocabulary(MethodModel method) {
        ClassModel owner = method.parent().orElseThrow();
        boolean ofVocabulary = owner.thisClass().asInternalName().startsWith(Variant.VOCABULARY)
                && owner.fields().isEmpty()
                && owner.interfaces().isEmpty()
                && !method.methodName().equalsString("<init>");
        return ofVocabulary
                || method.flags().has(AccessFlag.NATIVE)
                || Variant.mentionsAbstract(method.methodTypeSymbol());
    }

    /** Returns the vocabulary's annotation of that name, if the class or method has it. */
    static Optional<Annotation> mark(AttributedElement marked, String name) {
        return marked.findAttribute(Attributes.runtimeInvisibleAnnotations()).stream()
                .flatMap(attribute -> attribute.annotations().stream())
                .filter(mark -> mark.className().equalsString("L" + Variant.VOCABULARY + name + ";"))
                .findAny();
    }

    /** Returns the method to expand in place of a call, or null if the call stays. */
    @Nullable
    MethodModel expansionOf(InvokeInstruction call, Variant variant) {
        MethodModel method = callee(call);
        if (method == null || !isExpanded(method)) {
            return null;
        }
        if (Variant.isAbstract(call.owner().asSymbol())) {
            return method.flags().has(AccessFlag.NATIVE) ? implementation(method, variant) : method;
        }
        if (!method.flags().has(AccessFlag.STATIC)) {
            throw new Refusal(Classes.describe(method) + " is expanded, so it must be static");
        }
        return method;
    }

    private MethodModel implementation(MethodModel declared, Variant variant) {
        String name = declared.methodName().stringValue();
        String nameForMemory = name + variant.memorySuffix();
        for (MethodModel method : methods(Variant.VOCABULARY + variant.implementation(declared))) {
            if (method.methodName().equalsString(name) || method.methodName().equalsString(nameForMemory)) {
                return method;
            }
        }
        throw new Refusal(Classes.describe(declared) + " has no body for "
                + variant.name().displayName());
    }
}
