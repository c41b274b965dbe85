/** Problems that are generated, solved and checked on the spot. */
@NullMarked
package dev.ladder.cli.demo;

import org.jspecify.annotations.NullMarked;
