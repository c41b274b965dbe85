/** The trace, bench and profile logs, and the same steps as JFR events. */
@NullMarked
package dev.ladder.rocm.internal.log;

import org.jspecify.annotations.NullMarked;
