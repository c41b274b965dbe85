package dev.ladder.benchmarks.sparse;

import dev.ladder.data.Float64;
import dev.ladder.data.SparsePattern;
import dev.ladder.sparse.SparseLu;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.data.DMatrixSparseCSC;
import org.ejml.data.DMatrixSparseTriplet;
import org.ejml.interfaces.linsol.LinearSolverSparse;
import org.ejml.ops.DConvertMatrixStruct;
import org.ejml.sparse.FillReducing;
import org.ejml.sparse.csc.factory.LinearSolverFactory_DSCC;
import org.ojalgo.matrix.decomposition.LU;
import org.ojalgo.matrix.store.ColumnsSupplier;
import org.ojalgo.matrix.store.MatrixStore;
import org.ojalgo.matrix.store.R064Store;

/** The sparse LU factorizations of other Java libraries. Neither can keep its pivots, so each factors anew. */
final class JavaPeers {
    /** Factors its matrix, and solves with the last factors. */
    record Peer(String name, Runnable factor, UnaryOperator<double[]> solve) {}

    private JavaPeers() {}

    /** EJML has no ordering of its own, so it is given the columns and rows in Ladder's. */
    static Peer ejml(Problem problem, SparseLu<Float64> ordered) {
        int order = problem.order();
        int[] rowOrder = ordered.rowOrder();
        int[] rowPositions = positions(rowOrder);
        int[] columnPositions = positions(ordered.columnOrder());
        SparsePattern pattern = problem.matrix().pattern();
        DMatrixSparseTriplet triplets = new DMatrixSparseTriplet(order, order, pattern.entries());
        for (int entry = 0; entry < pattern.entries(); entry++) {
            triplets.addItem(
                    rowPositions[pattern.row(entry)], columnPositions[pattern.column(entry)], problem.values()[entry]);
        }
        DMatrixSparseCSC matrix = DConvertMatrixStruct.convert(triplets, new DMatrixSparseCSC(order, order));
        LinearSolverSparse<DMatrixSparseCSC, DMatrixRMaj> solver = LinearSolverFactory_DSCC.lu(FillReducing.NONE);
        return new Peer("EJML", () -> solver.setA(matrix), b -> {
            DMatrixRMaj x = new DMatrixRMaj(order, 1);
            solver.solve(
                    new DMatrixRMaj(
                            Arrays.stream(rowOrder).mapToDouble(row -> b[row]).toArray()),
                    x);
            return Arrays.stream(columnPositions).mapToDouble(x::get).toArray();
        });
    }

    /** It is given Ladder's order too. */
    static Peer ojAlgo(Problem problem, SparseLu<Float64> ordered) {
        int order = problem.order();
        int[] rowOrder = ordered.rowOrder();
        int[] rowPositions = positions(rowOrder);
        int[] columnPositions = positions(ordered.columnOrder());
        SparsePattern pattern = problem.matrix().pattern();
        ColumnsSupplier<Double> columns = R064Store.FACTORY.makeColumnsSupplier(order);
        columns.addColumns(order);
        for (int entry = 0; entry < pattern.entries(); entry++) {
            columns.set(
                    rowPositions[pattern.row(entry)], columnPositions[pattern.column(entry)], problem.values()[entry]);
        }
        LU<Double> lu = LU.newSparseR064();
        return new Peer("ojAlgo", () -> lu.decompose(columns), b -> {
            MatrixStore<Double> x = lu.getSolution(R064Store.FACTORY.column(
                    Arrays.stream(rowOrder).mapToDouble(row -> b[row]).toArray()));
            return Arrays.stream(columnPositions).mapToDouble(x::doubleValue).toArray();
        });
    }

    private static int[] positions(int[] order) {
        int[] positions = new int[order.length];
        IntStream.range(0, order.length).forEach(k -> positions[order[k]] = k);
        return positions;
    }
}
