/** Reading matrix files. */
@NullMarked
package dev.ladder.benchmarks.files;

import org.jspecify.annotations.NullMarked;
