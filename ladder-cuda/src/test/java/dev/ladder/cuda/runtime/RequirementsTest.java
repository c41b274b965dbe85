package dev.ladder.cuda.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.ladder.cuda.driver.Driver;
import org.junit.jupiter.api.Test;

/** Opening a card. A context turns each of these refusals into a {@code BackendUnavailableException}. */
class RequirementsTest {
    private static final int COMPUTE_MODE = 20;
    private static final int MAJOR_VERSION = 75;
    private static final int MEMORY_POOLS = 115;
    private static final String RETAIN = "cuDevicePrimaryCtxRetain";

    private final StandInCard card = new StandInCard(SmallCard.T4.limits());

    private Device open(int ordinal) {
        Requirements.check(new Driver(card), ordinal);
        return card.open(null, _ -> {}, Runnable::run);
    }

    private void assertRefused(int ordinal, String... causes) {
        assertThatExceptionOfType(UnsupportedOperationException.class)
                .isThrownBy(() -> open(ordinal))
                .withMessageContainingAll(causes);
    }

    @Test
    void aFreeExclusiveCardOpensUnderCuda12() {
        card.driverVersion = 12000;
        card.attributes.put(COMPUTE_MODE, 3);
        assertThat(open(0).limits()).isEqualTo(SmallCard.T4.limits());
    }

    @Test
    void anOldDriverIsNamedBeforeItIsAskedWhatItDoesNotKnow() {
        card.driverVersion = 11080;
        card.errors.put("cuDeviceGetAttribute", 1);
        assertRefused(0, "CUDA 11.8", "12.0");
    }

    @Test
    void anOldCard() {
        card.attributes.put(MAJOR_VERSION, 6);
        assertRefused(0, "GPU 0 (Stand-in)", "compute capability 6.5", "7.0");
    }

    @Test
    void aCardWithoutMemoryPools() {
        card.attributes.put(MEMORY_POOLS, 0);
        assertRefused(0, "no memory pools");
    }

    @Test
    void aCardThatIsNotThere() {
        assertRefused(1, "device 1", "there are 1");
        assertRefused(-1, "device -1");
    }

    @Test
    void aProhibitedCard() {
        card.attributes.put(COMPUTE_MODE, 2);
        assertRefused(0, "PROHIBITED");
    }

    @Test
    void aBusyCard() {
        card.errors.put(RETAIN, 46);
        assertRefused(0, "cannot be opened", "error 46");
        card.attributes.put(COMPUTE_MODE, 3);
        assertRefused(0, "EXCLUSIVE_PROCESS", "another process", "error 46");
    }

    @Test
    void aFullCard() {
        card.errors.put(RETAIN, 2);
        assertRefused(0, "no memory left");
    }

    @Test
    void imitationRaisesNoLimit() {
        assertThat(card.open("RTX_4090", _ -> {}, Runnable::run).limits()).isEqualTo(SmallCard.T4.limits());
    }

    /** Were it a refusal, the contract suite would take it for a missing card and pass. */
    @Test
    void anUnknownCardToImitateIsAMistake() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> card.open("T5", _ -> {}, Runnable::run))
                .withMessageContainingAll("ladder.gpu.limits", "T5", "RTX_3060");
    }
}
