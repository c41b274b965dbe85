package dev.ladder.banded;

import dev.ladder.data.ElementType;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.cpu.CpuBackend;
import dev.ladder.internal.cpu.banded.ArraySolver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Makes diagonals from one number for each. The numbers stay on the host, so a matrix holds nothing to be freed. */
final class ConstantDiagonals {
    private ConstantDiagonals() {}

    static <T extends Scalar> Diagonals<T> of(
            Backend owner, ElementType<T> type, int order, int diagonals, double[] coefficients) {
        int parts = checkedParts(type, order, diagonals, coefficients);
        List<Operand<T>> operands = new ArrayList<>();
        for (int k = 0; k < diagonals; k++) {
            operands.add(
                    Operand.constant(type, order, coefficients[k * parts], parts == 2 ? coefficients[2 * k + 1] : 0));
        }
        return OperandDiagonals.checked(owner, operands);
    }

    /** For the calling thread. Short real systems are solved fastest in plain arrays. */
    static <T extends Scalar> Diagonals<T> of(ElementType<T> type, int order, int diagonals, double[] coefficients) {
        if (type.isComplex() || order > ArraySolver.LONGEST) {
            CpuBackend host = new CpuBackend(1, true);
            host.cpu().shareScratch();
            return of(host, type, order, diagonals, coefficients);
        }
        checkedParts(type, order, diagonals, coefficients);
        Object[] arrays = new Object[diagonals];
        for (int k = 0; k < diagonals; k++) {
            if (type.isSinglePrecision()) {
                float[] floats = new float[order];
                Arrays.fill(floats, (float) coefficients[k]);
                arrays[k] = floats;
            } else {
                double[] doubles = new double[order];
                Arrays.fill(doubles, coefficients[k]);
                arrays[k] = doubles;
            }
        }
        return new ArrayDiagonals<>(type, arrays);
    }

    /** Returns how many numbers each diagonal is given. */
    private static int checkedParts(ElementType<?> type, int order, int diagonals, double[] coefficients) {
        Arguments.atLeast("order", order, 0);
        if (coefficients.length != diagonals && coefficients.length != diagonals * type.parts()) {
            throw new IllegalArgumentException("there are " + coefficients.length + " coefficients, but " + type
                    + " takes " + diagonals
                    + (type.isComplex() ? " real ones, or " + 2 * diagonals + " real and imaginary parts" : ""));
        }
        return coefficients.length / diagonals;
    }
}
