/** Sweeps over many scenarios of one sparse pattern, on Apache Spark. */
@NullMarked
package dev.ladder.spark;

import org.jspecify.annotations.NullMarked;
