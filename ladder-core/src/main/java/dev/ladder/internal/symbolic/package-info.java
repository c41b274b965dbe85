/**
 * What can be known of a sparse factorization before any arithmetic: matchings, block triangular form, fill-reducing
 * orderings, elimination trees and supernodes. {@link dev.ladder.internal.symbolic.fill.LuPlanner} and {@link
 * dev.ladder.internal.symbolic.fill.CholeskyPlanner} are the entry points.
 *
 * <p>An order lists old indices by new position. Everything here is deterministic, and nothing recurses. Arrays are
 * shared, not copied: nobody writes to one after handing it over.
 */
@NullMarked
package dev.ladder.internal.symbolic;

import org.jspecify.annotations.NullMarked;
