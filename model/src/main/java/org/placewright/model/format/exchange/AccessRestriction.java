package org.placewright.model.format.exchange;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/**
 * One condition on who may use a queue or a server, read from a scheduler's passthrough settings.
 *
 * @param entries the list as PBS writes one, where {@code -} denies and {@code *} stands for any host
 * @param setting the key that states it
 */
record AccessRestriction(Kind kind, List<String> entries, PassthroughSettings.Dialect dialect, String setting) {
    private static final Pattern PLAIN = Pattern.compile("(?!(?i:all)$)\\w[\\w.-]*");

    enum Kind {
        USERS("acl_users", "acl_user_enable"),
        GROUPS("acl_groups", "acl_group_enable"),
        HOSTS("acl_hosts", "acl_host_enable"),
        ROUTE_ONLY("", "from_route_only"),
        /** No other scheduler has an equivalent. */
        OTHER("", "");

        private final String list;
        private final String flag;

        Kind(String list, String flag) {
            this.list = list;
            this.flag = flag;
        }

        /** The attribute of PBS and Torque that holds the entries. */
        String list() {
            return list;
        }

        /** The attribute of PBS and Torque that puts it in force. */
        String flag() {
            return flag;
        }
    }

    /** Those of a queue, or of the server. */
    static List<AccessRestriction> in(PassthroughSettings passthrough) {
        return Stream.of(
                        ofSlurm(passthrough.anyCase(PassthroughSettings.Dialect.SLURM)),
                        ofPbs(passthrough, PassthroughSettings.Dialect.PBS),
                        ofPbs(passthrough, PassthroughSettings.Dialect.TORQUE))
                .flatMap(List::stream)
                .toList();
    }

    /** The restrictions that are set on a node itself. */
    static Stream<AccessRestriction> ofNode(PassthroughSettings passthrough) {
        return Stream.of(
                        other(PassthroughSettings.Dialect.HTCONDOR, "Start"),
                        other(PassthroughSettings.Dialect.TORQUE, "acl"))
                .filter(policy -> !passthrough
                        .of(policy.dialect)
                        .getOrDefault(policy.setting, "")
                        .isEmpty());
    }

    /** The names that are allowed, if the list is nothing more than that. */
    Optional<List<String>> names() {
        List<String> names = entries.stream()
                .map(entry -> entry.replaceAll("^\\+|@\\*$", ""))
                .distinct()
                .toList();
        return Optional.of(names).filter(all -> !all.isEmpty() && all.stream().allMatch(PLAIN.asMatchPredicate()));
    }

    /** DisableRootJobs is not counted, since the other schedulers refuse root's jobs by default. */
    private static List<AccessRestriction> ofSlurm(Map<String, String> settings) {
        List<AccessRestriction> found = new ArrayList<>();
        settings.forEach((key, value) -> {
            boolean limited = !value.isEmpty() && !value.equalsIgnoreCase("ALL");
            boolean on = value.matches("(?i)yes|true|up|1");
            if (key.equalsIgnoreCase("AllowGroups") && limited) {
                found.add(
                        new AccessRestriction(Kind.GROUPS, Words.list(value), PassthroughSettings.Dialect.SLURM, key));
            } else if (key.equalsIgnoreCase("AllocNodes") && limited) {
                found.add(new AccessRestriction(Kind.HOSTS, hosts(value), PassthroughSettings.Dialect.SLURM, key));
            } else if (key.equalsIgnoreCase("RootOnly") && on) {
                found.add(new AccessRestriction(Kind.USERS, List.of("root"), PassthroughSettings.Dialect.SLURM, key));
            } else if ((key.matches("(?i)Allow(Accounts|Qos)") && limited)
                    || (key.matches("(?i)Deny(Accounts|Qos)") && !value.isEmpty())
                    || (key.equalsIgnoreCase("ReqResv") && on)) {
                found.add(other(PassthroughSettings.Dialect.SLURM, key));
            }
        });
        return found;
    }

    private static List<String> hosts(String list) {
        try {
            return HostList.expand(list);
        } catch (Refusal notAList) {
            return List.of(list);
        }
    }

    private static List<AccessRestriction> ofPbs(PassthroughSettings passthrough, PassthroughSettings.Dialect dialect) {
        Map<String, String> settings = passthrough.anyCase(dialect);
        Predicate<String> on = key -> settings.getOrDefault(key, "").matches("(?i)t(rue)?|y(es)?|1");
        List<AccessRestriction> found = new ArrayList<>();
        for (Kind kind : List.of(Kind.USERS, Kind.GROUPS, Kind.HOSTS)) {
            List<String> entries = Words.list(settings.getOrDefault(kind.list, ""));
            if (on.test(kind.flag) && !(kind == Kind.HOSTS && entries.equals(List.of("*")))) {
                found.add(new AccessRestriction(kind, entries, dialect, entries.isEmpty() ? kind.flag : kind.list));
            }
        }
        if (on.test(Kind.ROUTE_ONLY.flag)) {
            found.add(new AccessRestriction(Kind.ROUTE_ONLY, List.of(), dialect, Kind.ROUTE_ONLY.flag));
        }
        if (on.test("acl_logic_or") && on.test(Kind.USERS.flag) && on.test(Kind.GROUPS.flag)) {
            found.add(other(dialect, "acl_logic_or"));
        }
        Stream.of("require_cred_enable", "acl_krb_realm_enable")
                .filter(on)
                .forEach(key -> found.add(other(dialect, key)));
        Stream.of("disallowed_types", "required_login_property")
                .filter(settings::containsKey)
                .forEach(key -> found.add(other(dialect, key)));
        return found;
    }

    private static AccessRestriction other(PassthroughSettings.Dialect dialect, String setting) {
        return new AccessRestriction(Kind.OTHER, List.of(), dialect, setting);
    }
}
