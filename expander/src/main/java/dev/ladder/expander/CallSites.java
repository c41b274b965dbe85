package dev.ladder.expander;

import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.classfile.attribute.NestMembersAttribute;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns the {@code invokedynamic} of lambdas, records and type switches into ordinary code. The JVM would link each by
 * generating classes, which takes longer than a small solve.
 */
final class CallSites {
    private final Classes classes;
    private final ClassModel model;
    private final ClassDesc host;
    private final List<ClassDesc> lambdas = new ArrayList<>();

    private CallSites(Classes classes, ClassModel model) {
        this.classes = classes;
        this.model = model;
        this.host = model.findAttribute(Attributes.nestHost())
                .map(attribute -> attribute.nestHost().asSymbol())
                .orElse(model.thisClass().asSymbol());
    }

    static void link(Classes classes, ClassModel model) {
        if (model.constantPool().bootstrapMethodCount() > 0) {
            CallSites sites = new CallSites(classes, model);
            classes.put(classes.format
                    .withOptions(ClassFile.ConstantPoolSharingOption.NEW_POOL)
                    .transformClass(model, ClassTransform.transformingMethodBodies(sites::translate)));
            sites.joinNest();
        }
    }

    private void translate(CodeBuilder code, CodeElement element) {
        if (!(element instanceof InvokeDynamicInstruction site)) {
            code.with(element);
            return;
        }
        switch (site.bootstrapMethod().methodName()) {
            case "metafactory" -> {
                ClassDesc name = model.thisClass().asSymbol().nested("Lambda" + lambdas.size());
                lambdas.add(name);
                classes.put(classes.format.build(name, builder -> new Lambda(name, site).define(builder, host)));
                code.invokestatic(name, Lambda.FACTORY, site.typeSymbol());
            }
            case "bootstrap" -> RecordMethods.write(code, site);
            case "typeSwitch" -> matchType(code, site);
            default -> code.with(site);
        }
    }

    /** Takes an object and the first case to try. Leaves the number of the case that matches, or -1 for null. */
    private static void matchType(CodeBuilder code, InvokeDynamicInstruction site) {
        List<ConstantDesc> cases = site.bootstrapArgs();
        if (!cases.stream().allMatch(label -> label instanceof ClassDesc type && !type.isPrimitive())) {
            code.with(site);
            return;
        }
        int first = code.allocateLocal(TypeKind.INT);
        int object = code.allocateLocal(TypeKind.REFERENCE);
        Label end = code.newLabel();
        code.istore(first).astore(object);
        code.iconst_m1().aload(object).ifnull(end).pop();
        for (int i = 0; i < cases.size(); i++) {
            Label next = code.newLabel();
            code.loadConstant(i).iload(first).loadConstant(i).if_icmpgt(next);
            code.aload(object).instanceOf((ClassDesc) cases.get(i)).ifne(end);
            code.labelBinding(next).pop();
        }
        code.loadConstant(cases.size()).labelBinding(end);
    }

    /** Lets the lambdas' classes call the private methods that hold their bodies. */
    private void joinNest() {
        if (lambdas.isEmpty()) {
            return;
        }
        ClassModel outer = classes.parse(Classes.internalName(host));
        List<ClassDesc> members = new ArrayList<>(lambdas);
        outer.findAttribute(Attributes.nestMembers())
                .ifPresent(known -> known.nestMembers().forEach(member -> members.add(member.asSymbol())));
        classes.put(classes.format.transformClass(
                outer,
                ClassTransform.dropping(NestMembersAttribute.class::isInstance)
                        .andThen(ClassTransform.endHandler(
                                builder -> builder.with(NestMembersAttribute.ofSymbols(members))))));
    }
}
