package dev.ladder.internal.cpu.rotation;

import static dev.ladder.internal.cpu.runtime.Operands.read;
import static dev.ladder.internal.cpu.runtime.Operands.write;

import dev.ladder.data.Operand;

/**
 * Generates modified Givens rotations (Lawson, Hanson, Kincaid and Krogh, ACM TOMS 5(3), 1979): H such that H (x1, y1)
 * has second entry 0 and H^T diag(d1', d2') H = diag(d1, d2). Every type computes in double.
 */
record ModifiedGivens(Operand<?> d1, Operand<?> d2, Operand<?> x1, Operand<?> y1, Operand<?> param) {
    private static final double GAMMA = 4096;

    /** A row of H and its weight. */
    private record Row(double weight, double left, double right) {
        /** Returns the power of gamma that brings the weight between gamma^-2 and gamma^2, when the row takes it. */
        double scale() {
            double scale = 1;
            double size = Math.abs(weight);
            while (size != 0 && size <= 1 / (GAMMA * GAMMA)) {
                size *= GAMMA * GAMMA;
                scale /= GAMMA;
            }
            while (Double.isFinite(size) && size >= GAMMA * GAMMA) {
                size /= GAMMA * GAMMA;
                scale *= GAMMA;
            }
            return scale;
        }
    }

    void generate(int member) {
        double w1 = read(d1, member, 0, 0);
        double w2 = read(d2, member, 0, 0);
        double x = read(x1, member, 0, 0);
        double y = read(y1, member, 0, 0);
        double p1 = w1 * x;
        double p2 = w2 * y;
        if (w1 < 0) {
            refuse(member);
        } else if (p2 == 0) {
            write(param, member, 0, 0, -2);
        } else if (Math.abs(p1 * x) > Math.abs(p2 * y)) {
            double h21 = -y / x;
            double h12 = p2 / p1;
            double u = 1 - h12 * h21;
            if (u <= 0) {
                refuse(member);
            } else {
                store(member, 0, new Row(w1 / u, 1, h12), new Row(w2 / u, h21, 1), x * u);
            }
        } else if (w2 < 0) {
            refuse(member);
        } else {
            double h11 = p1 / p2;
            double h22 = x / y;
            double u = 1 + h11 * h22;
            store(member, 1, new Row(w2 / u, h11, 1), new Row(w1 / u, -1, h22), y * u);
        }
    }

    private void refuse(int member) {
        store(member, -1, new Row(0, 0, 0), new Row(0, 0, 0), 0);
    }

    private void store(int member, int unscaledFlag, Row top, Row bottom, double x) {
        double topScale = top.scale();
        double bottomScale = bottom.scale();
        int flag = topScale == 1 && bottomScale == 1 ? unscaledFlag : -1;
        write(d1, member, 0, 0, top.weight / topScale / topScale);
        write(d2, member, 0, 0, bottom.weight / bottomScale / bottomScale);
        write(x1, member, 0, 0, x * topScale);
        write(param, member, 0, 0, flag);
        if (flag != 0) {
            write(param, member, 1, 0, top.left * topScale);
            write(param, member, 4, 0, bottom.right * bottomScale);
        }
        if (flag != 1) {
            write(param, member, 2, 0, bottom.left * bottomScale);
            write(param, member, 3, 0, top.right * topScale);
        }
    }
}
