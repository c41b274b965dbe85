package dev.ladder.expander;

import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.IncrementInstruction;
import java.lang.classfile.instruction.LabelTarget;
import java.lang.classfile.instruction.StoreInstruction;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A method's code, as javac wrote it.
 *
 * @param loops the labels that a later instruction jumps back to
 */
record Body(List<CodeElement> code, Set<Label> loops, Map<Integer, Integer> storesBySlot) {
    static Body of(MethodModel method) {
        Body body =
                new Body(method.code().map(CodeModel::elementList).orElse(List.of()), new HashSet<>(), new HashMap<>());
        Set<Label> passed = new HashSet<>();
        for (CodeElement element : body.code) {
            switch (element) {
                case LabelTarget target -> passed.add(target.label());
                case BranchInstruction branch when passed.contains(branch.target()) -> body.loops.add(branch.target());
                case StoreInstruction store -> body.storesBySlot.merge(store.slot(), 1, Integer::sum);
                case IncrementInstruction increment -> body.storesBySlot.merge(increment.slot(), 1, Integer::sum);
                default -> {}
            }
        }
        return body;
    }

    /** Returns how many instructions assign to a slot. */
    int stores(int slot) {
        return storesBySlot.getOrDefault(slot, 0);
    }
}
