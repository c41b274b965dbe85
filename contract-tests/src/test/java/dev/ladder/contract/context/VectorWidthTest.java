package dev.ladder.contract.context;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.Context;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@Tag("widths")
class VectorWidthTest {
    /** Every machine has the narrowest width, so this shows that the build's way of forcing one works. */
    @Test
    @EnabledIfSystemProperty(named = "ladder.forcedBits", matches = "128")
    void theForcedWidthIsInUse() {
        try (Context context = Context.cpu(1)) {
            assertThat(context.toString()).contains("128-bit");
        }
    }
}
