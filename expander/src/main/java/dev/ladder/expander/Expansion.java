package dev.ladder.expander;

import dev.ladder.expander.Listing.Local;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.ExceptionCatch;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.IncrementInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LabelTarget;
import java.lang.classfile.instruction.LineNumber;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.LookupSwitchInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.classfile.instruction.StackInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.lang.constant.ClassDesc;
import java.lang.reflect.AccessFlag;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Copies one method body into a listing, with its abstract values flattened and its calls to the vocabulary expanded.
 *
 * <p>No data-flow analysis is needed for what javac emits: a slot holds what the last store above it put there, and a
 * store takes what the instruction before it pushed.
 */
final class Expansion {
    private final Variant variant;
    private final Bodies bodies;
    private final Listing listing;
    private final MethodModel method;
    private final List<CodeElement> code;
    private final Map<Integer, Variable> variables = new HashMap<>();
    private final Map<Label, Label> labels = new HashMap<>();
    /** The abstract type that the previous instruction pushed, if it pushed one. */
    private @Nullable ClassDesc pushed;

    private @Nullable Label exit;

    private record Variable(@Nullable ClassDesc abstractType, List<TypeKind> kinds, List<Local> parts) {}

    private Expansion(Variant variant, Bodies bodies, Listing listing, MethodModel method) {
        this.variant = variant;
        this.bodies = bodies;
        this.listing = listing;
        this.method = method;
        this.code = bodies.code(method);
    }

    /** Writes the expanded body of one of a template's own methods. */
    static void write(Variant variant, Bodies bodies, MethodModel method, CodeBuilder builder) {
        Listing listing = new Listing(builder);
        Expansion expansion = new Expansion(variant, bodies, listing, method);
        int slot = 0;
        for (ClassDesc type : expansion.parameters()) {
            List<TypeKind> kinds = variant.flatten(type);
            expansion.variables.put(slot, new Variable(null, kinds, List.of(listing.parameter(kinds.getFirst()))));
            slot += TypeKind.from(type).slotSize();
        }
        expansion.code.forEach(expansion::translate);
        listing.write();
    }

    private List<ClassDesc> parameters() {
        List<ClassDesc> types = new ArrayList<>(method.methodTypeSymbol().parameterList());
        if (!method.flags().has(AccessFlag.STATIC)) {
            types.addFirst(method.parent().orElseThrow().thisClass().asSymbol());
        }
        return types;
    }

    private void expandInPlace() {
        popArguments();
        int last = code.size() - 1;
        while (!(code.get(last) instanceof Instruction)) {
            last--;
        }
        for (int i = 0; i < code.size(); i++) {
            if (!(code.get(i) instanceof ReturnInstruction)) {
                translate(code.get(i));
            } else if (i < last) {
                Label end = exit == null ? listing.newLabel() : exit;
                exit = end;
                listing.jump(end, builder -> builder.goto_(end));
            }
        }
        if (exit != null) {
            listing.bind(exit);
        }
    }

    private void popArguments() {
        List<ClassDesc> types = parameters();
        int slot = 0;
        for (ClassDesc type : types) {
            slot += TypeKind.from(type).slotSize();
        }
        BitSet assigned = assignedSlots();
        for (ClassDesc type : types.reversed()) {
            slot -= TypeKind.from(type).slotSize();
            List<TypeKind> kinds = variant.flatten(type);
            List<Local> parts = new ArrayList<>();
            for (TypeKind kind : kinds) {
                parts.addFirst(assigned.get(slot) ? listing.popCopy(kind) : listing.pop(kind));
            }
            variables.put(slot, new Variable(Variant.isAbstract(type) ? type : null, kinds, parts));
        }
    }

    private BitSet assignedSlots() {
        BitSet slots = new BitSet();
        for (CodeElement element : code) {
            if (element instanceof StoreInstruction store) {
                slots.set(store.slot());
            } else if (element instanceof IncrementInstruction increment) {
                slots.set(increment.slot());
            }
        }
        return slots;
    }

    private void translate(CodeElement element) {
        ClassDesc previous = pushed;
        pushed = null;
        switch (element) {
            case LabelTarget target -> {
                listing.bind(relabel(target.label()));
                pushed = previous;
            }
            case LineNumber number -> {
                // A class has one source file, so code from another keeps the line of its call.
                if (Classes.owner(method).equals(variant.template())) {
                    listing.moveToLine(number.line());
                }
                pushed = previous;
            }
            case FieldInstruction field
            when field.owner().matches(variant.template()) ->
                listing.add(builder -> builder.fieldAccess(
                        field.opcode(), variant.name(), field.name().stringValue(), field.typeSymbol()));
            case LoadInstruction load -> {
                Variable variable = variable(load.slot());
                variable.parts.forEach(listing::load);
                pushed = variable.abstractType;
            }
            case StoreInstruction store -> store(store, previous);
            case IncrementInstruction increment ->
                listing.increment(variable(increment.slot()).parts.getFirst(), increment.constant());
            case InvokeInstruction call -> invoke(call);
            case BranchInstruction branch -> {
                Label target = relabel(branch.target());
                listing.jump(target, builder -> builder.branch(branch.opcode(), target));
            }
            case TableSwitchInstruction table -> select(table.defaultTarget(), table.cases());
            case LookupSwitchInstruction lookup -> select(lookup.defaultTarget(), lookup.cases());
            case StackInstruction _ when previous != null -> throw unsupported("a dropped or doubly assigned value");
            case ExceptionCatch _ -> throw unsupported("try");
            case Instruction other -> listing.add(builder -> builder.with(other));
            default -> pushed = previous;
        }
    }

    private void store(StoreInstruction store, @Nullable ClassDesc abstractType) {
        List<TypeKind> kinds = abstractType == null ? List.of(store.typeKind()) : variant.flatten(abstractType);
        Variable old = variables.get(store.slot());
        List<Local> parts = old != null && old.kinds.equals(kinds)
                ? old.parts
                : kinds.stream().map(Local::new).toList();
        variables.put(store.slot(), new Variable(abstractType, kinds, parts));
        parts.reversed().forEach(listing::store);
    }

    private void invoke(InvokeInstruction call) {
        MethodModel callee = bodies.expansionOf(call, variant);
        if (callee == null) {
            listing.add(builder -> keep(call, builder));
        } else if (callee.code().isPresent()) {
            int line = listing.line();
            new Expansion(variant.within(callee), bodies, listing, callee).expandInPlace();
            listing.moveToLine(line);
        } else if (call.owner().matches(Bodies.VARIANTS)) {
            listing.add(builder -> builder.loadConstant(variant.parameter()));
        }
        ClassDesc result = call.typeSymbol().returnType();
        pushed = Variant.isAbstract(result) ? result : null;
    }

    /** Turns a call of the template's static or private method into one of the variant's copy. */
    private void keep(InvokeInstruction call, CodeBuilder builder) {
        MethodModel callee = call.owner().matches(variant.template()) ? bodies.callee(call) : null;
        if (callee != null
                && (callee.flags().has(AccessFlag.STATIC) || callee.flags().has(AccessFlag.PRIVATE))) {
            builder.invoke(call.opcode(), variant.name(), call.name().stringValue(), call.typeSymbol(), false);
        } else {
            builder.with(call);
        }
    }

    private void select(Label otherwise, List<SwitchCase> cases) {
        Label target = relabel(otherwise);
        List<SwitchCase> copies = cases.stream()
                .map(original -> SwitchCase.of(original.caseValue(), relabel(original.target())))
                .toList();
        listing.add(builder -> builder.lookupswitch(target, copies));
    }

    private Variable variable(int slot) {
        return Objects.requireNonNull(variables.get(slot));
    }

    private Label relabel(Label original) {
        return labels.computeIfAbsent(original, _ -> listing.newLabel());
    }

    private Refusal unsupported(String construct) {
        return new Refusal(Classes.describe(method) + " uses " + construct + ", which a kernel cannot");
    }
}
