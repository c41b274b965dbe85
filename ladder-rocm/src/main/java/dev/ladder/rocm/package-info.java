/** Ladder's routines under the names, argument orders and statuses of rocSOLVER, hipSPARSE and hipBLAS. */
@NullMarked
package dev.ladder.rocm;

import org.jspecify.annotations.NullMarked;
