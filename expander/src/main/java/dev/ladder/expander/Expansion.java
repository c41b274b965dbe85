package dev.ladder.expander;

import dev.ladder.expander.Listing.Local;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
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
import java.lang.classfile.instruction.ThrowInstruction;
import java.lang.constant.ClassDesc;
import java.lang.reflect.AccessFlag;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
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
    private final Body body;
    private final Map<Integer, Variable> variables = new HashMap<>();
    private final Map<Label, Label> labels = new HashMap<>();
    /** The abstract type that the previous instruction pushed, if it pushed one. */
    private @Nullable ClassDesc pushed;

    private record Variable(@Nullable ClassDesc abstractType, List<TypeKind> kinds, List<Local> parts) {}

    private Expansion(Variant variant, Bodies bodies, Listing listing, MethodModel method) {
        this.variant = variant;
        this.bodies = bodies;
        this.listing = listing;
        this.method = method;
        this.body = bodies.body(method);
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
        expansion.body.code().forEach(expansion::translate);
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
        Label exit = listing.newLabel();
        for (CodeElement element : body.code()) {
            if (!(element instanceof ReturnInstruction)) {
                translate(element);
            } else if (listing.isReachable()) {
                listing.jump(exit);
            }
        }
        listing.bind(exit, false);
    }

    private void popArguments() {
        List<ClassDesc> types = parameters();
        int slot = 0;
        for (ClassDesc type : types) {
            slot += TypeKind.from(type).slotSize();
        }
        for (ClassDesc type : types.reversed()) {
            slot -= TypeKind.from(type).slotSize();
            List<TypeKind> kinds = variant.flatten(type);
            List<Local> parts = new ArrayList<>();
            for (TypeKind kind : kinds) {
                parts.addFirst(body.stores(slot) > 0 ? listing.popCopy(kind) : listing.pop(kind));
            }
            variables.put(slot, new Variable(Variant.isAbstract(type) ? type : null, kinds, parts));
        }
    }

    private void translate(CodeElement element) {
        switch (element) {
            case LabelTarget target ->
                listing.bind(relabel(target.label()), body.loops().contains(target.label()));
            // A class has one source file, so code from another keeps the line of its call.
            case LineNumber number
            when Classes.owner(method).equals(variant.template()) -> listing.moveToLine(number.line());
            case ExceptionCatch _ -> throw unsupported("try");
            case Instruction instruction when listing.isReachable() -> execute(instruction);
            default -> {}
        }
    }

    private void execute(Instruction instruction) {
        ClassDesc previous = pushed;
        pushed = null;
        if (Folding.fold(instruction, listing)) {
            return;
        }
        switch (instruction) {
            case LoadInstruction load -> {
                Variable variable = variable(load.slot());
                variable.parts.forEach(listing::load);
                pushed = variable.abstractType;
            }
            case StoreInstruction store -> store(store, previous);
            case IncrementInstruction increment ->
                listing.increment(variable(increment.slot()).parts.getFirst(), increment.constant());
            case FieldInstruction field when field.owner().matches(variant.template()) -> access(field);
            case InvokeInstruction call -> invoke(call);
            case BranchInstruction branch -> {
                Folding.branch(branch.opcode(), relabel(branch.target()), listing);
                pushed = previous;
            }
            case TableSwitchInstruction table -> select(table.defaultTarget(), table.cases());
            case LookupSwitchInstruction lookup -> select(lookup.defaultTarget(), lookup.cases());
            case ReturnInstruction _, ThrowInstruction _ ->
                listing.leave(builder -> builder.with(instruction), List.of());
            case StackInstruction _ when previous != null -> throw unsupported("a dropped or doubly assigned value");
            default -> listing.add(builder -> builder.with(instruction));
        }
    }

    /** Turns to the variant's copy of a static field, which is a constant if it was set to the parameter. */
    private void access(FieldInstruction field) {
        String name = field.name().stringValue();
        if (field.opcode() == Opcode.GETSTATIC && bodies.holdsParameter(field)) {
            listing.push(variant.parameter(), TypeKind.INT);
        } else {
            listing.add(builder -> builder.fieldAccess(field.opcode(), variant.name(), name, field.typeSymbol()));
        }
    }

    private void store(StoreInstruction store, @Nullable ClassDesc abstractType) {
        List<TypeKind> kinds = abstractType == null ? List.of(store.typeKind()) : variant.flatten(abstractType);
        Variable old = variables.get(store.slot());
        if (old == null && kinds.size() == 1 && listing.known(0) != null && body.stores(store.slot()) == 1) {
            variables.put(store.slot(), new Variable(abstractType, kinds, List.of(listing.pop(TypeKind.INT))));
            return;
        }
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
            listing.push(variant.parameter(), TypeKind.INT);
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
        List<Label> destinations = Stream.concat(
                        Stream.of(target), copies.stream().map(SwitchCase::target))
                .toList();
        listing.leave(builder -> builder.lookupswitch(target, copies), destinations);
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
