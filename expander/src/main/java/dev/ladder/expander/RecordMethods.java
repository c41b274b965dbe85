package dev.ladder.expander;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_int;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.List;

/** A record's implicit methods, with the results that {@link java.lang.runtime.ObjectMethods} gives. */
record RecordMethods(CodeBuilder code, ClassDesc owner, List<DirectMethodHandleDesc> components) {
    private static final ClassDesc OBJECTS = ClassDesc.of("java.util.Objects");

    /** Replaces the call site, whose operands are the method's own parameters. */
    static void write(CodeBuilder code, InvokeDynamicInstruction site) {
        RecordMethods methods = new RecordMethods(
                code,
                (ClassDesc) site.bootstrapArgs().getFirst(),
                site.bootstrapArgs().stream()
                        .skip(2)
                        .map(DirectMethodHandleDesc.class::cast)
                        .toList());
        site.typeSymbol().parameterList().forEach(_ -> code.pop());
        switch (site.name().stringValue()) {
            case "equals" -> methods.compare();
            case "hashCode" -> methods.hash();
            default -> methods.print();
        }
    }

    private void compare() {
        Label differ = code.newLabel();
        Label end = code.newLabel();
        code.aload(1).instanceOf(owner).ifeq(differ);
        for (DirectMethodHandleDesc component : components) {
            load(0, component);
            ClassDesc type = load(1, component);
            if (type.isPrimitive()) {
                code.invokestatic(Lambda.box(type), "compare", MethodTypeDesc.of(CD_int, type, type));
                code.ifne(differ);
            } else {
                code.invokestatic(OBJECTS, "equals", MethodTypeDesc.of(CD_boolean, type, type));
                code.ifeq(differ);
            }
        }
        code.iconst_1().goto_(end).labelBinding(differ).iconst_0().labelBinding(end);
    }

    private void hash() {
        code.iconst_0();
        for (DirectMethodHandleDesc component : components) {
            code.loadConstant(31).imul();
            ClassDesc type = load(0, component);
            code.invokestatic(
                    type.isPrimitive() ? Lambda.box(type) : OBJECTS, "hashCode", MethodTypeDesc.of(CD_int, type));
            code.iadd();
        }
    }

    private void print() {
        code.loadConstant(owner.displayName().replaceFirst(".*\\$\\d*", "") + "[");
        String separator = "";
        for (DirectMethodHandleDesc component : components) {
            append(code.loadConstant(separator + component.methodName() + "="));
            ClassDesc type = load(0, component);
            ClassDesc printer = type.isPrimitive() ? Lambda.box(type) : OBJECTS;
            append(code.invokestatic(printer, "toString", MethodTypeDesc.of(CD_String, type)));
            separator = ", ";
        }
        append(code.loadConstant("]"));
    }

    private static void append(CodeBuilder code) {
        code.invokevirtual(CD_String, "concat", MethodTypeDesc.of(CD_String, CD_String));
    }

    /** Loads a component of the record in a slot, and returns its type if that is primitive, or else Object. */
    private ClassDesc load(int slot, DirectMethodHandleDesc component) {
        ClassDesc type = component.invocationType().returnType();
        code.aload(slot).checkcast(owner).getfield(owner, component.methodName(), type);
        return type.isPrimitive() ? type : CD_Object;
    }
}
