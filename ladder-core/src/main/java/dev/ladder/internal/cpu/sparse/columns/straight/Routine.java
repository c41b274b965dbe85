package dev.ladder.internal.cpu.sparse.columns.straight;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One method of {@link StraightCode} as it is being written: a list of steps on arrays of reals, which it cuts into static
 * methods that are short enough to compile well. Arrays go by their place among the parameters.
 */
final class Routine {
    /** An operation takes up to 16 bytes, and HotSpot compiles no method over 8000. */
    private static final int MOST_STEP_OPERATIONS = 400;

    private static final int OPERATIONS_PER_METHOD = 120;

    /** The variable before those of the steps. */
    private static final int SUM = -1;

    private final String name;
    private final boolean single;
    private final TypeKind kind;
    private final int[] lengths;
    private final boolean bounds;
    private final List<List<Runnable>> methods = new ArrayList<>();
    private int operations;
    private boolean fits = true;
    private @Nullable CodeBuilder current;

    /** A routine that {@code bounds} returns the largest of its methods' sums of what they {@link #measure}. */
    Routine(String name, boolean single, boolean bounds, int... lengths) {
        this.name = name;
        this.single = single;
        this.bounds = bounds;
        this.lengths = lengths;
        kind = single ? TypeKind.FLOAT : TypeKind.DOUBLE;
    }

    /** Adds a step, which calls the methods below and leaves the stack empty. */
    void add(int stepOperations, Runnable step) {
        fits &= stepOperations <= MOST_STEP_OPERATIONS;
        if (methods.isEmpty() || operations + stepOperations > OPERATIONS_PER_METHOD) {
            methods.add(new ArrayList<>());
            operations = 0;
        }
        methods.getLast().add(step);
        operations += stepOperations;
    }

    boolean fits() {
        return fits;
    }

    void writeTo(ClassBuilder owner, ClassDesc self) {
        ClassDesc real = kind.upperBound();
        MethodTypeDesc type = MethodTypeDesc.of(
                bounds ? real : ConstantDescs.CD_void, Collections.nCopies(lengths.length, real.arrayType()));
        TypeKind result = bounds ? kind : TypeKind.VOID;
        for (int k = 0; k < methods.size(); k++) {
            List<Runnable> steps = methods.get(k);
            owner.withMethodBody(name + k, type, ClassFile.ACC_STATIC, body -> {
                current = body;
                writeSteps(steps);
                body.return_(result);
            });
        }
        owner.withMethodBody(name, type, 0, body -> {
            for (int k = 0; k < methods.size(); k++) {
                for (int array = 0; array < lengths.length; array++) {
                    body.aload(array + 1);
                }
                body.invokestatic(self, name + k, type);
                if (bounds && k > 0) {
                    body.invokestatic(ClassDesc.of(Math.class.getName()), "max", MethodTypeDesc.of(real, real, real));
                }
            }
            body.return_(result);
        });
    }

    private void writeSteps(List<Runnable> steps) {
        // Once both ends of an array have been read, the compiler checks no other constant index.
        for (int array = 0; array < lengths.length; array++) {
            if (lengths[array] > 0) {
                load(array, 0).set(SUM).load(array, lengths[array] - 1).set(SUM);
            }
        }
        constant(0).set(SUM);
        steps.forEach(Runnable::run);
        if (bounds) {
            get(SUM);
        }
    }

    private CodeBuilder code() {
        return Objects.requireNonNull(current);
    }

    /** Pushes an element. */
    Routine load(int array, int index) {
        code().aload(array).loadConstant(index).arrayLoad(kind);
        return this;
    }

    /** Starts a {@link #store}, before its value is pushed. */
    Routine aim(int array, int index) {
        code().aload(array).loadConstant(index);
        return this;
    }

    Routine store() {
        code().arrayStore(kind);
        return this;
    }

    /** Pushes a variable. They are numbered from 0, and last for a step. */
    Routine get(int variable) {
        code().loadLocal(kind, slot(variable));
        return this;
    }

    Routine set(int variable) {
        code().storeLocal(kind, slot(variable));
        return this;
    }

    private int slot(int variable) {
        return lengths.length + (variable - SUM) * kind.slotSize();
    }

    Routine constant(double value) {
        if (single) {
            code().loadConstant((float) value);
        } else {
            code().loadConstant(value);
        }
        return this;
    }

    Routine scale(double factor) {
        return factor == 1 ? this : constant(factor).times();
    }

    Routine times() {
        return operate(Opcode.FMUL, Opcode.DMUL);
    }

    Routine minus() {
        return operate(Opcode.FSUB, Opcode.DSUB);
    }

    Routine dividedBy() {
        return operate(Opcode.FDIV, Opcode.DDIV);
    }

    /** Pops a number, and adds its magnitude to the method's sum. */
    Routine measure() {
        ClassDesc real = kind.upperBound();
        code().invokestatic(ClassDesc.of(Math.class.getName()), "abs", MethodTypeDesc.of(real, real));
        return get(SUM).operate(Opcode.FADD, Opcode.DADD).set(SUM);
    }

    private Routine operate(Opcode ofFloats, Opcode ofDoubles) {
        code().with(OperatorInstruction.of(single ? ofFloats : ofDoubles));
        return this;
    }
}
