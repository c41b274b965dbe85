package dev.ladder.expander;

import static java.lang.classfile.ClassFile.ACC_FINAL;
import static java.lang.classfile.ClassFile.ACC_PRIVATE;
import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.classfile.ClassFile.ACC_SYNTHETIC;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_char;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.CLASS_INIT_NAME;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.attribute.NestHostAttribute;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodType;
import java.util.List;

/** The class that {@link java.lang.invoke.LambdaMetafactory#metafactory} would make for one call site. */
record Lambda(ClassDesc name, InvokeDynamicInstruction site) {
    /** The static method that stands in for the call site. */
    static final String FACTORY = "capture$";

    private static final String ONLY = "only";

    void define(ClassBuilder builder, ClassDesc host) {
        List<ClassDesc> captured = site.typeSymbol().parameterList();
        MethodTypeDesc constructor = site.typeSymbol().changeReturnType(CD_void);
        builder.withFlags(ACC_FINAL | ACC_SYNTHETIC)
                .withInterfaceSymbols(site.typeSymbol().returnType())
                .with(NestHostAttribute.of(host));
        builder.withMethodBody(INIT_NAME, constructor, ACC_PRIVATE, code -> {
            code.aload(0).invokespecial(CD_Object, INIT_NAME, MTD_void);
            for (int i = 0; i < captured.size(); i++) {
                code.aload(0).loadLocal(TypeKind.from(captured.get(i)), code.parameterSlot(i));
                code.putfield(name, "captured" + i, captured.get(i));
            }
            code.return_();
        });
        for (int i = 0; i < captured.size(); i++) {
            builder.withField("captured" + i, captured.get(i), ACC_PRIVATE | ACC_FINAL);
        }
        if (captured.isEmpty()) {
            builder.withField(ONLY, name, ACC_PRIVATE | ACC_STATIC | ACC_FINAL);
            builder.withMethodBody(
                    CLASS_INIT_NAME,
                    MTD_void,
                    ACC_STATIC,
                    code -> construct(code, constructor)
                            .putstatic(name, ONLY, name)
                            .return_());
        }
        builder.withMethodBody(
                FACTORY,
                site.typeSymbol(),
                ACC_STATIC,
                code -> (captured.isEmpty() ? code.getstatic(name, ONLY, name) : construct(code, constructor))
                        .areturn());
        builder.withMethodBody(
                site.name().stringValue(), (MethodTypeDesc) site.bootstrapArgs().getFirst(), ACC_PUBLIC, this::forward);
    }

    private CodeBuilder construct(CodeBuilder code, MethodTypeDesc constructor) {
        code.new_(name).dup();
        for (int i = 0; i < constructor.parameterCount(); i++) {
            code.loadLocal(TypeKind.from(constructor.parameterType(i)), code.parameterSlot(i));
        }
        return code.invokespecial(name, INIT_NAME, constructor);
    }

    private void forward(CodeBuilder code) {
        List<ClassDesc> captured = site.typeSymbol().parameterList();
        MethodTypeDesc erased = (MethodTypeDesc) site.bootstrapArgs().get(0);
        DirectMethodHandleDesc target =
                (DirectMethodHandleDesc) site.bootstrapArgs().get(1);
        MethodTypeDesc actual = (MethodTypeDesc) site.bootstrapArgs().get(2);
        MethodTypeDesc wanted = target.invocationType();
        if (target.kind() == DirectMethodHandleDesc.Kind.CONSTRUCTOR) {
            code.new_(target.owner()).dup();
        }
        for (int i = 0; i < captured.size(); i++) {
            code.aload(0).getfield(name, "captured" + i, captured.get(i));
        }
        for (int i = 0; i < erased.parameterCount(); i++) {
            code.loadLocal(TypeKind.from(erased.parameterType(i)), code.parameterSlot(i));
            convert(code, erased.parameterType(i), actual.parameterType(i));
            convert(code, actual.parameterType(i), wanted.parameterType(captured.size() + i));
        }
        Opcode opcode = switch (target.kind()) {
            case STATIC, INTERFACE_STATIC -> Opcode.INVOKESTATIC;
            case CONSTRUCTOR -> Opcode.INVOKESPECIAL;
            default -> target.isOwnerInterface() ? Opcode.INVOKEINTERFACE : Opcode.INVOKEVIRTUAL;
        };
        MethodTypeDesc type = MethodTypeDesc.ofDescriptor(target.lookupDescriptor());
        code.invoke(opcode, target.owner(), target.methodName(), type, target.isOwnerInterface());
        if (!erased.returnType().equals(CD_void)) {
            convert(code, wanted.returnType(), erased.returnType());
        }
        code.return_(TypeKind.from(erased.returnType()));
    }

    /** Widens, boxes, unboxes or casts. */
    private static void convert(CodeBuilder code, ClassDesc from, ClassDesc to) {
        if (from.equals(to) || (!from.isPrimitive() && to.equals(CD_Object))) {
            return;
        }
        if (from.isPrimitive() && to.isPrimitive()) {
            code.conversion(TypeKind.from(from), TypeKind.from(to));
        } else if (from.isPrimitive()) {
            code.invokestatic(box(from), "valueOf", MethodTypeDesc.of(box(from), from));
        } else if (to.equals(CD_boolean)) {
            unbox(code, box(to), to);
        } else if (to.equals(CD_char) || (to.isPrimitive() && from.equals(box(CD_char)))) {
            unbox(code, box(CD_char), CD_char);
            convert(code, CD_char, to);
        } else if (to.isPrimitive()) {
            unbox(code, ClassDesc.of("java.lang.Number"), to);
        } else {
            code.checkcast(to);
        }
    }

    private static void unbox(CodeBuilder code, ClassDesc box, ClassDesc primitive) {
        code.checkcast(box).invokevirtual(box, primitive.displayName() + "Value", MethodTypeDesc.of(primitive));
    }

    static ClassDesc box(ClassDesc primitive) {
        Class<?> type = Class.forPrimitiveName(primitive.displayName());
        return ClassDesc.of(MethodType.methodType(type).wrap().returnType().getName());
    }
}
