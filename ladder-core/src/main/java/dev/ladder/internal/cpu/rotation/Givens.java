package dev.ladder.internal.cpu.rotation;

import static dev.ladder.internal.cpu.runtime.Operands.read;
import static dev.ladder.internal.cpu.runtime.Operands.write;

import dev.ladder.data.Operand;

/**
 * Generates Givens rotations with the conventions of Lawson, Hanson, Kincaid and Krogh (ACM TOMS 5(3), 1979). Every
 * type computes in double, on numbers scaled to at most 1, so c and s are right even where r is not representable.
 */
record Givens(Operand<?> a, Operand<?> b, Operand<?> c, Operand<?> s) {
    void generate(int member) {
        if (a.type().isComplex()) {
            generateComplex(member);
        } else {
            generateReal(member);
        }
    }

    private void generateReal(int member) {
        double first = read(a, member, 0, 0);
        double second = read(b, member, 0, 0);
        double scale = Math.max(Math.abs(first), Math.abs(second));
        if (scale == 0) {
            set(c, member, 1, 0);
            set(s, member, 0, 0);
            set(a, member, 0, 0);
            set(b, member, 0, 0);
            return;
        }
        boolean firstLarger = Math.abs(first) > Math.abs(second);
        double r = Math.copySign(Math.hypot(first / scale, second / scale), firstLarger ? first : second);
        double cosine = first / scale / r;
        double sine = second / scale / r;
        set(c, member, cosine, 0);
        set(s, member, sine, 0);
        set(a, member, r * scale, 0);
        double inverseCosine = read(c, member, 0, 0) == 0 ? 1 : 1 / cosine;
        set(b, member, firstLarger ? sine : inverseCosine, 0);
    }

    /** With rho^2 = |a|^2 + |b|^2 and u = a / |a|: c = |a| / rho, s = u conj(b) / rho, r = u rho. */
    private void generateComplex(int member) {
        double ar = read(a, member, 0, 0);
        double ai = read(a, member, 0, 1);
        double br = read(b, member, 0, 0);
        double bi = read(b, member, 0, 1);
        double aScale = Math.max(Math.abs(ar), Math.abs(ai));
        if (aScale == 0) {
            set(c, member, 0, 0);
            set(s, member, 1, 0);
            set(a, member, br, bi);
            return;
        }
        double aLength = Math.hypot(ar / aScale, ai / aScale);
        double ur = ar / aScale / aLength;
        double ui = ai / aScale / aLength;
        double scale = Math.max(aScale, Math.max(Math.abs(br), Math.abs(bi)));
        double vr = br / scale;
        double vi = bi / scale;
        double modulus = aScale / scale * aLength;
        double rho = Math.hypot(modulus, Math.hypot(vr, vi));
        set(c, member, modulus / rho, 0);
        set(s, member, (ur * vr + ui * vi) / rho, (ui * vr - ur * vi) / rho);
        set(a, member, ur * rho * scale, ui * rho * scale);
    }

    private static void set(Operand<?> operand, int member, double re, double im) {
        write(operand, member, 0, 0, re);
        write(operand, member, 0, 1, im);
    }
}
