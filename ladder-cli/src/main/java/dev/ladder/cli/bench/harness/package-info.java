/** What every bench function shares: flags, arrays, timing and the three output styles. */
@NullMarked
package dev.ladder.cli.bench.harness;

import org.jspecify.annotations.NullMarked;
