package dev.ladder.expander;

import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.io.IOException;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.MethodModel;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.reflect.AccessFlag;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes the classes that Ladder ships from those that javac wrote. */
public final class Expander {
    private Expander() {}

    /** Takes javac's folder, which is only read, and the folder to fill. */
    public static void main(String[] args) throws IOException {
        try {
            Classes classes = Classes.read(Path.of(args[0]));
            expand(classes);
            classes.write(Path.of(args[1]));
        } catch (Refusal refusal) {
            System.err.println("error: " + refusal.getMessage());
            System.exit(1);
        }
    }

    static void expand(Classes classes) {
        for (String name : classes.names()) {
            linkTables(classes, classes.parse(name));
            CallSites.link(classes, classes.parse(name));
        }
        Bodies bodies = new Bodies(classes);
        Set<String> removed = new HashSet<>();
        for (String name : classes.names()) {
            ClassModel model = classes.parse(name);
            Bodies.mark(model, "Template")
                    .ifPresentOrElse(
                            declaration -> new Template(classes, bodies, model, declaration).expand(),
                            () -> strip(classes, bodies, model));
            bodies.methods(name).forEach(method -> removed.add(signature(method)));
            if (classes.contains(name)) {
                classes.parse(name).methods().forEach(method -> removed.remove(signature(method)));
            }
        }
        for (String name : classes.names()) {
            checkCalls(classes.parse(name), removed);
        }
    }

    /** Replaces {@code Variants.of(T.class)} by a new table of T's variants. */
    private static void linkTables(Classes classes, ClassModel model) {
        for (PoolEntry entry : model.constantPool()) {
            if (entry instanceof MemberRefEntry member && isLookUp(member)) {
                classes.put(classes.format.transformClass(
                        model,
                        ClassTransform.transformingMethodBodies(
                                CodeTransform.ofStateful(() -> new TableLinker(classes)))));
                return;
            }
        }
    }

    private static boolean isLookUp(MemberRefEntry member) {
        return member.owner().matches(Bodies.VARIANTS) && member.name().equalsString("of");
    }

    private static final class TableLinker implements CodeTransform {
        private final Classes classes;
        private @Nullable ClassDesc literal;

        TableLinker(Classes classes) {
            this.classes = classes;
        }

        @Override
        public void accept(CodeBuilder code, CodeElement element) {
            if (element instanceof InvokeInstruction call && isLookUp(call.method())) {
                if (literal == null
                        || Bodies.mark(classes.parse(Classes.internalName(literal)), "Template")
                                .isEmpty()) {
                    throw new Refusal("Variants.of takes the literal of a class marked @Template, not " + literal);
                }
                ClassDesc table = Template.tableOf(literal);
                code.pop().new_(table).dup().invokespecial(table, INIT_NAME, MTD_void);
            } else {
                code.with(element);
            }
            literal = element instanceof ConstantInstruction load && load.constantValue() instanceof ClassDesc type
                    ? type
                    : null;
        }
    }

    /** Removes the methods that live on only in their expansions, and the class if it held nothing else. */
    private static void strip(Classes classes, Bodies bodies, ClassModel model) {
        String name = model.thisClass().asInternalName();
        Set<String> gone = new HashSet<>();
        boolean inUse = model.findAttribute(Attributes.nestMembers()).isPresent();
        for (MethodModel method : bodies.methods(name)) {
            if (!bodies.needsVariant(method)) {
                inUse |= !(method.methodName().equalsString(INIT_NAME)
                        && method.flags().has(AccessFlag.PRIVATE));
            } else if (bodies.isExpanded(method)) {
                gone.add(signature(method));
            } else {
                throw new Refusal(
                        Classes.describe(method) + " uses the vocabulary outside a @Template: mark it @Inline");
            }
        }
        if (gone.isEmpty()) {
            return;
        }
        if (!inUse) {
            classes.remove(name);
            return;
        }
        classes.put(classes.format
                .withOptions(ClassFile.ConstantPoolSharingOption.NEW_POOL)
                .transformClass(
                        model,
                        ClassTransform.dropping(
                                element -> element instanceof MethodModel method && gone.contains(signature(method)))));
    }

    private static void checkCalls(ClassModel model, Set<String> removed) {
        for (PoolEntry entry : model.constantPool()) {
            if (entry instanceof MemberRefEntry member
                    && removed.contains(member.owner().asInternalName() + "." + member.name() + member.type())) {
                throw new Refusal(model.thisClass().asInternalName() + " calls "
                        + member.owner().asSymbol().displayName() + "." + member.name()
                        + ", which exists only within variants");
            }
        }
    }

    private static String signature(MethodModel method) {
        return Classes.internalName(Classes.owner(method)) + "." + method.methodName() + method.methodType();
    }
}
