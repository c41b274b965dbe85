package dev.ladder.cli.bench.harness;

import dev.ladder.Context;
import dev.ladder.data.ElementType;
import dev.ladder.rocm.PointerMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The arrays of one problem on one back end. The context frees them when it closes. */
public final class Workbench {
    private final Context context;
    private final Form form;
    private final List<Data<?>> arrays = new ArrayList<>();
    private final List<Data<?>> outputs = new ArrayList<>();

    public Workbench(Context context, Form form) {
        this.context = context;
        this.form = form;
    }

    public Context context() {
        return context;
    }

    public <E> Data<E> input(ElementType<E> type) {
        Data<E> data = new Data<>(type);
        arrays.add(data);
        return data;
    }

    public <E> Data<E> output(ElementType<E> type) {
        Data<E> data = input(type);
        outputs.add(data);
        return data;
    }

    public List<Data<?>> outputs() {
        return List.copyOf(outputs);
    }

    /** Generates one set of a problem's data, the same in every run, and puts it where the call reads it. */
    public void load(Problem problem, int variant, PointerMode mode) {
        problem.generate(variant, new Random(variant));
        for (Data<?> data : arrays) {
            data.freeze();
            data.upload(context, mode);
            if (form == Form.BATCHED) {
                data.split();
            }
        }
    }

    /** Restores what a call overwrites, and waits until that is done. */
    public void restore() {
        outputs.forEach(Data::restore);
        context.synchronize();
    }

    /** Restores what a reference overwrites. */
    public void restoreHost() {
        outputs.forEach(Data::restoreHost);
    }

    /** Returns the sum of the outputs' errors, which is NaN if any is. */
    public double error() {
        return outputs.stream().mapToDouble(Data::error).sum();
    }
}
