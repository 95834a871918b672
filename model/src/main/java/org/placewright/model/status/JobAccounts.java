package org.placewright.model.status;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.placewright.model.job.Job;
import org.placewright.model.rules.Association;
import org.placewright.model.rules.SiteRules;

/** The account of each job, also where it names none, and the accounts above that. Any thread may ask. */
public final class JobAccounts {
    private final SiteRules rules;
    private final Map<String, String> defaults = new HashMap<>();
    private final Map<String, List<String>> chains = new ConcurrentHashMap<>();

    public JobAccounts(SiteRules rules) {
        this.rules = rules;
        for (Association one : rules.associations()) {
            if (one.id().isUser()
                    && (one.values().is(Association.DEFAULT)
                            || !defaults.containsKey(one.id().user()))) {
                defaults.put(one.id().user(), one.id().account());
            }
        }
    }

    /** Empty if it has none. */
    public String of(Job job) {
        return job.request()
                .account()
                .orElseGet(() -> defaults.getOrDefault(job.request().user(), ""));
    }

    /** Its own first. */
    public List<String> withThoseAbove(Job job) {
        return chains.computeIfAbsent(
                of(job),
                account -> account.isEmpty()
                        ? List.of()
                        : account.contains("/")
                                ? List.of(account)
                                : Stream.concat(
                                                Stream.of(account),
                                                rules
                                                        .association(Association.Id.ofAccount(
                                                                account.toLowerCase(Locale.ROOT)))
                                                        .stream()
                                                        .flatMap(own -> rules.accountsAbove(own).stream()))
                                        .toList());
    }
}
