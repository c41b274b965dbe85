package dev.ladder.contract.grids;

import dev.ladder.Context;
import dev.ladder.SimulatedDevice;
import dev.ladder.contract.support.Placed;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;

/** A target, or else the simulated device. */
record Site(Target target, boolean simulated) {
    static final String ALL = "dev.ladder.contract.grids.Site#all";
    static final String WITH_TYPES = "dev.ladder.contract.grids.Site#withTypes";

    static Stream<Site> all() {
        return Stream.concat(
                Target.all().map(target -> new Site(target, false)), Stream.of(new Site(Target.SCALAR, true)));
    }

    static Stream<Arguments> withTypes() {
        return all().flatMap(site -> Target.TYPES.stream().map(type -> Arguments.of(site, type)));
    }

    Context open() {
        return simulated ? new SimulatedDevice().context() : target.open();
    }

    <T> Placed<T> place(Context context, ElementType<T> type, Layout layout, double... packed) {
        return Placed.of(target, context, type, layout, packed);
    }
}
