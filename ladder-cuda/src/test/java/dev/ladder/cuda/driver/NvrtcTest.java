package dev.ladder.cuda.driver;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.lang.foreign.MemorySegment;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The choice among the compilers on the library path. */
class NvrtcTest {
    private static final Map<String, Functions> OLD = Map.of("libnvrtc.so.12", compiler(12, 4, 70, 75, 90));
    private static final Map<String, Functions> NEW = Map.of("libnvrtc.so.13", compiler(13, 0, 75, 90, 120));
    private static final Map<String, Functions> BOTH =
            Map.of("libnvrtc.so.12", OLD.get("libnvrtc.so.12"), "libnvrtc.so.13", NEW.get("libnvrtc.so.13"));

    private static Functions compiler(int major, int minor, int... architectures) {
        return (function, a) -> {
            switch (function) {
                case "nvrtcVersion" -> {
                    write(a[0], major);
                    write(a[1], minor);
                }
                case "nvrtcGetNumSupportedArchs" -> write(a[0], architectures.length);
                case "nvrtcGetSupportedArchs" -> write(a[0], architectures);
                default -> throw new AssertionError(function);
            }
            return 0;
        };
    }

    private static void write(long address, int... values) {
        MemorySegment target = MemorySegment.ofAddress(address).reinterpret(4L * values.length);
        MemorySegment.copy(values, 0, target, JAVA_INT, 0, values.length);
    }

    private static String choose(int driverVersion, int architecture, Map<String, Functions> installed) {
        return Nvrtc.suiting(driverVersion, architecture, file -> {
                    if (!installed.containsKey(file)) {
                        throw new UnsupportedOperationException(file + " is missing");
                    }
                    return installed.get(file);
                })
                .version();
    }

    @Test
    void takesTheLatestThatServes() {
        assertThat(choose(13000, 90, BOTH)).isEqualTo("13.0");
        assertThat(choose(13000, 90, OLD)).isEqualTo("12.4");
        assertThat(choose(12020, 90, BOTH)).isEqualTo("12.4");
        assertThat(choose(13000, 70, BOTH)).isEqualTo("12.4");
    }

    @Test
    void saysWhatIsWrongWithEach() {
        assertThatExceptionOfType(UnsupportedOperationException.class)
                .isThrownBy(() -> choose(12080, 90, NEW))
                .withMessageContainingAll("the driver is too old for NVRTC 13", "libnvrtc.so.12 is missing");
        assertThatExceptionOfType(UnsupportedOperationException.class)
                .isThrownBy(() -> choose(13000, 120, OLD))
                .withMessageContainingAll("libnvrtc.so.13 is missing", "NVRTC 12.4 cannot compile for sm_120");
    }
}
