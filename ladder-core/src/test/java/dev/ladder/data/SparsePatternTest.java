package dev.ladder.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;

class SparsePatternTest {
    @Test
    void compressedFormsKeepTheCallersOrder() {
        int[] pointers = {0, 2, 2, 3};
        int[] indices = {1, 0, 1};
        int[] lines = {0, 0, 2};
        assertThat(SparsePattern.ofCsr(3, 2, pointers, indices))
                .isEqualTo(SparsePattern.ofTriplets(3, 2, lines, indices))
                .isNotEqualTo(SparsePattern.ofTriplets(3, 2, lines, new int[] {0, 1, 1}));
        assertThat(SparsePattern.ofCsc(2, 3, pointers, indices))
                .isEqualTo(SparsePattern.ofTriplets(2, 3, indices, lines));
    }

    @Test
    void malformedArraysAreNamed() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> SparsePattern.ofCsr(2, 2, new int[] {1, 2, 3}, new int[3]))
                .withMessageContaining("rowPointers[0] is 1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> SparsePattern.ofCsr(2, 2, new int[] {0, 2, 1}, new int[2]))
                .withMessageContaining("rowPointers[2] is 1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> SparsePattern.ofTriplets(2, 2, new int[] {0, 1}, new int[] {0, 2}))
                .withMessageContaining("entry 1 is in column 2");
    }
}
