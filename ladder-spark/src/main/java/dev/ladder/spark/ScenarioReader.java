package dev.ladder.spark;

import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.StructField;

/**
 * Reads the numbers of a scenario from these columns of its row, or names the row and its fault.
 *
 * @param entriesColumn the entries that change, or {@link #ALL_ENTRIES}
 */
record ScenarioReader(BaseCase baseCase, int entriesColumn, int valuesColumn, int rightHandSideColumn)
        implements Serializable {
    static final int ALL_ENTRIES = -1;

    private static final int MOST_FIELDS_SHOWN = 5;
    private static final int MOST_CHARACTERS_SHOWN = 60;

    /** Fills one member of strided values and right-hand sides. {@code index} is the row's place in its partition. */
    void read(Row row, long index, int member, double[] values, double[] x) {
        Scenario scenario = new Scenario(row, index);
        int offset = member * baseCase.entries();
        if (entriesColumn == ALL_ENTRIES) {
            scenario.copy(valuesColumn, values, offset, baseCase.entries());
        } else {
            baseCase.copyValues(values, offset);
            change(scenario, values, offset);
        }
        scenario.copy(rightHandSideColumn, x, member * baseCase.order(), baseCase.order());
    }

    private void change(Scenario scenario, double[] values, int offset) {
        List<Number> entries = scenario.list(entriesColumn);
        double[] changed = new double[entries.size()];
        scenario.copy(valuesColumn, changed, 0, changed.length);
        Set<Number> seen = new HashSet<>();
        int k = 0;
        for (Number entry : entries) {
            if (entry == null) {
                throw scenario.fault(entriesColumn, "holds a null at index " + k);
            }
            if (entry.longValue() < 0 || entry.longValue() >= baseCase.entries()) {
                throw scenario.fault(
                        entriesColumn,
                        "holds " + entry + ", but the base case has " + baseCase.entries()
                                + " entries, counted from 0");
            }
            if (!seen.add(entry)) {
                throw scenario.fault(entriesColumn, "holds " + entry + " twice");
            }
            values[offset + entry.intValue()] = changed[k++];
        }
    }

    private record Scenario(Row row, long index) {
        List<Number> list(int column) {
            if (row.isNullAt(column)) {
                throw fault(column, "is null");
            }
            return row.getList(column);
        }

        void copy(int column, double[] target, int offset, int length) {
            List<Number> numbers = list(column);
            if (numbers.size() != length) {
                throw fault(column, "holds " + numbers.size() + " numbers, not " + length);
            }
            int k = 0;
            for (Number number : numbers) {
                if (number == null) {
                    throw fault(column, "holds a null at index " + k);
                }
                target[offset + k++] = number.doubleValue();
            }
        }

        /** A row has no name, but its first fields that are not arrays mostly hold its key. */
        IllegalArgumentException fault(int column, String fault) {
            StructField[] fields = row.schema().fields();
            StringJoiner key = new StringJoiner(", ", " (", ")").setEmptyValue("");
            for (int i = 0, shown = 0; i < fields.length && shown < MOST_FIELDS_SHOWN; i++) {
                if (!(fields[i].dataType() instanceof ArrayType)) {
                    String text = String.valueOf(row.get(i));
                    key.add(fields[i].name() + " = "
                            + text.substring(0, Math.min(text.length(), MOST_CHARACTERS_SHOWN)));
                    shown++;
                }
            }
            return new IllegalArgumentException("row " + index + " of its partition" + key + ": the scenario's "
                    + fields[column].name() + " " + fault);
        }
    }
}
