package dev.jumpq.reports.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One distinct fault.
 *
 * @param id unique within its run, and the anchor of the fault on the page
 * @param title the reason of its first check
 * @param known whether the baseline has it too
 * @param model the strongest memory model in which a search found it
 * @param checks the checks that show it, the one with the best evidence first
 */
public record Fault(
    String id, String title, boolean known, @Nullable ModelName model, List<Check.Key> checks) {}
