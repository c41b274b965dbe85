/** Ladder's routines under the names, argument orders and statuses of rocSOLVER, hipSPARSE and hipBLAS. */
module dev.ladder.rocm {
    requires transitive dev.ladder;
    requires jdk.jfr;

    exports dev.ladder.rocm;
}
