package dev.ladder.expander;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.constant.ConstantDesc;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A method body under construction. It keeps the code short, because HotSpot never compiles a method of over 8000
 * bytes: arguments are read from the caller's own locals, constants are folded, what they make unreachable is left
 * out, a store that only the next load reads is dropped, and slots are reused.
 */
final class Listing {
    private final CodeBuilder builder;
    private final List<Step> steps = new ArrayList<>();
    /** Loads that belong on top of the operand stack, but are not written yet. */
    private final List<Local> pending = new ArrayList<>();

    /** Labels that a written jump leads to. */
    private final Set<Label> targets = new HashSet<>();

    private boolean reachable = true;
    /** A forward jump that is not written yet, because it may turn out to skip nothing. */
    private @Nullable Label heading;

    private int slots;
    private int line;

    /** A constant, or a variable, which gets its slot when the listing is written. */
    static final class Local {
        private final TypeKind kind;
        private @Nullable ConstantDesc constant;
        private int uses;
        private int first = -1;
        private int last;
        private int slot = -1;

        Local(TypeKind kind) {
            this.kind = kind;
        }
    }

    private enum Action {
        LOAD,
        STORE,
        BIND,
        OTHER
    }

    private record Step(
            Action action, @Nullable Local local, @Nullable Label label, int line, Consumer<CodeBuilder> writer) {}

    Listing(CodeBuilder builder) {
        this.builder = builder;
    }

    Local parameter(TypeKind kind) {
        Local local = new Local(kind);
        local.slot = slots;
        slots += kind.slotSize();
        return local;
    }

    /** Returns the source line that new steps belong to. */
    int line() {
        return line;
    }

    void moveToLine(int newLine) {
        line = newLine;
    }

    Label newLabel() {
        return builder.newLabel();
    }

    void load(Local local) {
        pending.add(local);
    }

    void push(ConstantDesc constant, TypeKind kind) {
        Local local = new Local(kind);
        local.constant = constant;
        pending.add(local);
    }

    /** Returns the operand so far below the top of the stack, if it is a known int. */
    @Nullable
    Integer known(int depth) {
        return depth < pending.size() && pending.get(pending.size() - 1 - depth).constant instanceof Integer value
                ? value
                : null;
    }

    void store(Local local) {
        append(storeStep(local));
    }

    /** Takes the top of the operand stack, and returns a local that holds it and must not be assigned. */
    Local pop(TypeKind kind) {
        return pending.isEmpty() ? popCopy(kind) : pending.removeLast();
    }

    /** Takes the top of the operand stack into a new local. */
    Local popCopy(TypeKind kind) {
        Local copy = new Local(kind);
        if (!pending.isEmpty()) {
            steps.add(loadStep(pending.removeLast()));
        }
        steps.add(storeStep(copy));
        return copy;
    }

    void increment(Local local, int amount) {
        append(new Step(Action.OTHER, local, null, line, code -> code.iinc(local.slot, amount)));
    }

    boolean isReachable() {
        return reachable;
    }

    /** Arrives at a label. As javac writes loops, only code that is reached from their start jumps back to it. */
    void bind(Label label, boolean startsLoop) {
        if (label.equals(heading)) {
            heading = null;
            reachable = true;
        }
        if (targets.contains(label) || (reachable && startsLoop)) {
            writeHeading();
            append(new Step(Action.BIND, null, label, line, code -> code.labelBinding(label)));
            reachable = true;
        }
    }

    void branch(Opcode condition, Label target) {
        targets.add(target);
        append(new Step(Action.OTHER, null, target, line, code -> code.branch(condition, target)));
    }

    void jump(Label target) {
        heading = target;
        reachable = false;
    }

    private void writeHeading() {
        if (heading != null) {
            branch(Opcode.GOTO, heading);
            heading = null;
        }
    }

    /** Adds a return, throw or switch, after which control goes to one of these labels if to any. */
    void leave(Consumer<CodeBuilder> writer, List<Label> destinations) {
        add(writer);
        targets.addAll(destinations);
        reachable = false;
    }

    void add(Consumer<CodeBuilder> writer) {
        append(new Step(Action.OTHER, null, null, line, writer));
    }

    private Step loadStep(Local local) {
        ConstantDesc constant = local.constant;
        if (constant != null) {
            return new Step(Action.OTHER, null, null, line, code -> code.loadConstant(constant));
        }
        return new Step(Action.LOAD, local, null, line, code -> code.loadLocal(local.kind, local.slot));
    }

    private Step storeStep(Local local) {
        return new Step(Action.STORE, local, null, line, code -> code.storeLocal(local.kind, local.slot));
    }

    private void append(Step step) {
        pending.forEach(local -> steps.add(loadStep(local)));
        pending.clear();
        steps.add(step);
    }

    void write() {
        writeHeading();
        List<Step> kept = withoutRoundTrips();
        assignSlots(lifetimes(kept));
        int written = 0;
        for (Step step : kept) {
            if (step.line != written && step.action != Action.BIND) {
                written = step.line;
                builder.lineNumber(written);
            }
            step.writer.accept(builder);
        }
    }

    private List<Step> withoutRoundTrips() {
        for (Step step : steps) {
            if (step.local != null) {
                step.local.uses++;
            }
        }
        List<Step> kept = new ArrayList<>();
        for (Step step : steps) {
            Local local = step.local;
            boolean onlyRead = step.action == Action.LOAD && local != null && local.uses == 2 && local.slot < 0;
            if (onlyRead && kept.getLast().action == Action.STORE && Objects.equals(kept.getLast().local, local)) {
                kept.removeLast();
            } else {
                kept.add(step);
            }
        }
        return kept;
    }

    /** Returns the locals in order of first use. One that enters a loop lives until the loop's last jump. */
    private static List<Local> lifetimes(List<Step> kept) {
        List<Local> locals = new ArrayList<>();
        Map<Label, Integer> bound = new HashMap<>();
        for (int at = 0; at < kept.size(); at++) {
            Step step = kept.get(at);
            if (step.local != null && step.local.slot < 0) {
                if (step.local.first < 0) {
                    step.local.first = at;
                    locals.add(step.local);
                }
                step.local.last = at;
            } else if (step.action == Action.BIND) {
                bound.put(step.label, at);
            } else if (bound.containsKey(step.label)) {
                int loopStart = bound.get(step.label);
                for (Local local : locals) {
                    if (local.first < loopStart && local.last > loopStart) {
                        local.last = at;
                    }
                }
            }
        }
        return locals;
    }

    private void assignSlots(List<Local> locals) {
        List<Local> holders = new ArrayList<>();
        for (Local local : locals) {
            for (int i = 0; i < holders.size() && local.slot < 0; i++) {
                if (holders.get(i).kind == local.kind && holders.get(i).last < local.first) {
                    local.slot = holders.set(i, local).slot;
                }
            }
            if (local.slot < 0) {
                local.slot = slots;
                slots += local.kind.slotSize();
                holders.add(local);
            }
        }
    }
}
