package dev.ladder.spark;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Finds a Dataset's columns by name, under its session's rule for case. */
final class Columns {
    private final StructType schema;
    private final boolean caseSensitive;

    Columns(Dataset<Row> scenarios) {
        schema = scenarios.schema();
        caseSensitive = Boolean.parseBoolean(
                scenarios.sparkSession().conf().get("spark.sql.caseSensitive").strip());
    }

    /** Returns the index of a column of arrays of doubles. */
    int doubles(String name) {
        return array(name, List.of(DataTypes.DoubleType));
    }

    /** Returns the index of a column of arrays of ints or longs. */
    int integers(String name) {
        return array(name, List.of(DataTypes.IntegerType, DataTypes.LongType));
    }

    /** Returns the schema with more columns, whose names must be new. */
    StructType followedBy(StructType more) {
        StructType all = schema;
        for (StructField field : more.fields()) {
            int[] clashes = find(field.name());
            if (clashes.length > 0) {
                throw new IllegalArgumentException(
                        "the scenarios already have a column " + schema.fieldNames()[clashes[0]] + "; rename it");
            }
            all = all.add(field);
        }
        return all;
    }

    private int array(String name, List<DataType> elementTypes) {
        int[] found = find(name);
        if (found.length != 1) {
            throw new IllegalArgumentException("the scenarios have " + (found.length == 0 ? "no" : "more than one")
                    + " column " + name + " among " + List.of(schema.fieldNames()));
        }
        DataType type = schema.fields()[found[0]].dataType();
        if (!(type instanceof ArrayType array && elementTypes.contains(array.elementType()))) {
            throw new IllegalArgumentException("column " + name + " is " + type.simpleString() + ", not array<"
                    + elementTypes.getFirst().simpleString() + ">");
        }
        return found[0];
    }

    private int[] find(String name) {
        String[] names = schema.fieldNames();
        return IntStream.range(0, names.length)
                .filter(i -> caseSensitive ? names[i].equals(name) : names[i].equalsIgnoreCase(name))
                .toArray();
    }
}
