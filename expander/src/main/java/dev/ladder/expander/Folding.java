package dev.ladder.expander;

import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.ConstantInstruction;
import org.jspecify.annotations.Nullable;

/** Does the int arithmetic whose operands are known, so that a variant holds only the branches that it can take. */
final class Folding {
    private Folding() {}

    /** Carries out an instruction on the listing's constants if it can, and returns whether it did. */
    static boolean fold(Instruction instruction, Listing listing) {
        if (instruction instanceof ConstantInstruction load && load.typeKind() != TypeKind.REFERENCE) {
            listing.push(load.constantValue(), load.typeKind());
            return true;
        }
        Integer right = listing.known(0);
        boolean unary = instruction.opcode() == Opcode.INEG;
        Integer left = unary ? right : listing.known(1);
        Integer result = left == null || right == null ? null : compute(instruction.opcode(), left, right);
        if (result == null) {
            return false;
        }
        drop(unary ? 1 : 2, listing);
        listing.push(result, TypeKind.INT);
        return true;
    }

    private static @Nullable Integer compute(Opcode operation, int left, int right) {
        return switch (operation) {
            case INEG -> -right;
            case IADD -> left + right;
            case ISUB -> left - right;
            case IMUL -> left * right;
            case IAND -> left & right;
            case IREM -> right == 0 ? null : left % right;
            default -> null;
        };
    }

    /** Adds a branch, or its outcome if that is known. */
    static void branch(Opcode condition, Label target, Listing listing) {
        int operands = switch (condition) {
            case IFEQ, IFNE, IFLT, IFGE, IFGT, IFLE -> 1;
            case IF_ICMPEQ, IF_ICMPNE, IF_ICMPLT, IF_ICMPGE, IF_ICMPGT, IF_ICMPLE -> 2;
            default -> 0;
        };
        Integer left = operands == 0 ? null : listing.known(operands - 1);
        Integer right = operands == 2 ? listing.known(0) : Integer.valueOf(0);
        if (condition == Opcode.GOTO) {
            listing.jump(target);
        } else if (left == null || right == null) {
            listing.branch(condition, target);
        } else {
            drop(operands, listing);
            if (holds(condition, left, right)) {
                listing.jump(target);
            }
        }
    }

    private static boolean holds(Opcode condition, int left, int right) {
        return switch (condition) {
            case IFEQ, IF_ICMPEQ -> left == right;
            case IFNE, IF_ICMPNE -> left != right;
            case IFLT, IF_ICMPLT -> left < right;
            case IFGE, IF_ICMPGE -> left >= right;
            case IFGT, IF_ICMPGT -> left > right;
            default -> left <= right;
        };
    }

    private static void drop(int constants, Listing listing) {
        for (int i = 0; i < constants; i++) {
            listing.pop(TypeKind.INT);
        }
    }
}
