package dev.ladder.cuda.sparse;

import dev.ladder.cuda.runtime.Gpu;
import dev.ladder.cuda.runtime.Kernel;
import dev.ladder.cuda.runtime.Launch;
import dev.ladder.cuda.schedule.SubstitutionSchedule;
import dev.ladder.data.ElementType;
import dev.ladder.data.Operand;
import java.util.Arrays;
import java.util.function.Consumer;

/** The triangular solves for as many of an operand's columns as the work space holds at once. */
final class Substitution {
    private static final long MOST_WORK_BYTES = 1L << 28;

    final Gpu gpu;
    final Route route;
    final Packs work;
    final int order;
    /** The address of the bytes that follow the vectors. */
    final long extras;

    private final Operand<?> x;
    private final int firstColumn;

    /**
     * The way through the factors, for A or its transpose.
     *
     * @param conjugated whether to solve with the conjugate of that matrix, by conjugating b and x
     */
    record Route(Packs factors, DeviceSchedule schedule, Mapping in, Mapping out, boolean conjugated) {}

    /** The work space of one column of one member: so many vectors, and so many bytes besides. */
    record Room(int vectors, int extraBytes) {
        static final Room PLAIN = new Room(SubstitutionSchedule.VECTORS, 0);

        /** Returns the size of the work space for an operand. */
        long bytes(ElementType<?> type, int order, int members, int columns) {
            return columnsAtOnce(type, order, members, columns) * columnBytes(type, order, members);
        }

        private long columnBytes(ElementType<?> type, int order, int members) {
            return ((long) vectors * order * type.bytes() + extraBytes) * members;
        }

        private int columnsAtOnce(ElementType<?> type, int order, int members, int columns) {
            long fitting = MOST_WORK_BYTES / Math.max(columnBytes(type, order, members), 1);
            return (int) Math.min(Math.max(fitting, 1), columns);
        }
    }

    private Substitution(Gpu gpu, Route route, Operand<?> x, int firstColumn, Packs work) {
        this.gpu = gpu;
        this.route = route;
        this.x = x;
        this.firstColumn = firstColumn;
        this.work = work;
        this.order = x.layout().rows();
        this.extras = work.address() + work.length() * work.members() * x.type().bytes();
    }

    /** Loads the right-hand sides, some columns at a time, and has {@code action} solve for them and store them. */
    static void forEach(Gpu gpu, Route route, Operand<?> x, Room room, Consumer<Substitution> action) {
        Packs factors = route.factors();
        int order = x.layout().rows();
        int columns = x.layout().columns();
        int atOnce = room.columnsAtOnce(x.type(), order, factors.members(), columns);
        synchronized (gpu) {
            long address = gpu.workspace(room.bytes(x.type(), order, factors.members(), columns));
            for (long first = 0; first < columns; first += atOnce) {
                int groups = factors.groups() * (int) Math.min(atOnce, columns - first);
                Packs work = new Packs(address, (long) room.vectors() * order, factors.logWidth(), groups);
                Substitution substitution = new Substitution(gpu, route, x, (int) first, work);
                substitution
                        .launchOnSides("loadSides", 1, route.in())
                        .flag(work.isAwaited())
                        .run();
                action.accept(substitution);
            }
        }
    }

    /** Solves without refinement for the members that the verdicts at an address call sound; with address 0, for all. */
    static void solve(Gpu gpu, Route route, Operand<?> x, long verdicts) {
        forEach(gpu, route, x, Room.PLAIN, substitution -> {
            substitution.substitute();
            substitution
                    .launchOnSides("storeSolutions", 1, route.out())
                    .integer(verdicts)
                    .run();
        });
    }

    void substitute() {
        route.schedule().run(x.type(), route.factors(), work);
    }

    /** Starts a launch over the rows, whose first argument is the work space. */
    Launch launch(String kernel, int lanes) {
        return work.launch(gpu, Kernel.of("sparse_vectors.cu", kernel, x.type()), order, lanes);
    }

    /** Also passes the caller's columns and a mapping. */
    Launch launchOnSides(String kernel, int lanes, Mapping mapping) {
        Launch launch = launch(kernel, lanes);
        long[] view = launch.viewWords(x);
        long[] shape = {
            order, x.count(), route.factors().groups(), x.layout().columns(), firstColumn, route.conjugated() ? 1 : 0
        };
        long[] sides = Arrays.copyOf(view, view.length + shape.length);
        System.arraycopy(shape, 0, sides, view.length, shape.length);
        return launch.struct(sides).struct(mapping.words());
    }
}
