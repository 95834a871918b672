package org.placewright.model.scheduler.order;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.placewright.model.rules.Association;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.rules.Usage;

/**
 * Each user's fair-share factor, from 0 to 1. Under Fair Tree, the accounts are walked depth first, those that have used least of
 * their share first, and the users get falling ranks as they are met. Otherwise the classic formula holds. Working out all the
 * factors costs a sort of the associations.
 */
final class FairShareTree {
    private static final class Node {
        final String key;
        final boolean isUser;

        /** It is empty for a user who stands in their account's place. */
        final OptionalLong shares;

        final List<Node> children = new ArrayList<>();
        double readUsage;
        long childShares;

        double usage;
        double level;

        Node(String key, boolean isUser, OptionalLong shares, double readUsage) {
            this.key = key;
            this.isUser = isUser;
            this.shares = shares;
            this.readUsage = readUsage;
        }

        void add(Node child) {
            children.add(child);
            childShares += child.shares.orElse(0);
        }
    }

    /** Where levels are equal, users come before accounts. */
    private static final Comparator<Node> BY_LEVEL = (one, other) -> one.level != other.level
            ? Double.compare(other.level, one.level)
            : Boolean.compare(other.isUser, one.isUser);

    private final Node root = new Node(Association.ROOT, false, OptionalLong.of(1), 0);
    private final boolean isClassic;
    private final double dampening;
    private int users;

    private FairShareTree(SlurmConfig config) {
        isClassic = !Collections.disjoint(
                config.values().list(SlurmConfig.PRIORITY_FLAGS), Set.of("NO_FAIR_TREE", "DEPTH_OBLIVIOUS"));
        dampening = (double)
                Math.max(1, config.get(SlurmConfig.FAIR_SHARE_DAMPENING_FACTOR).orElse(1L));
    }

    static FairShareTree of(SiteRules rules) {
        FairShareTree tree = new FairShareTree(rules.config());
        Map<String, Node> nodes = new LinkedHashMap<>();
        for (Association one : rules.associations()) {
            double usage =
                    (double) rules.usage(one.id()).values().get(Usage.RAW_USAGE).orElse(0L);
            OptionalLong shares =
                    one.values().get(Association.FAIRSHARE).orElseThrow().count();
            if (one.id().toString().equals(Association.ROOT)) {
                tree.root.readUsage = usage;
            } else if (shares.isPresent() || one.id().isUser()) {
                nodes.put(
                        one.id().toString(),
                        new Node(one.id().toString(), one.id().isUser(), shares, usage));
            }
        }
        for (Node node : nodes.values()) {
            // The children of an account that stands in its parent's place belong to that parent.
            List<String> above = rules.accountsAbove(
                    rules.association(Association.Id.parse(node.key)).orElseThrow());
            (above.contains(node.key)
                            ? tree.root
                            : above.stream()
                                    .map(nodes::get)
                                    .filter(Objects::nonNull)
                                    .findFirst()
                                    .orElse(tree.root))
                    .add(node);
            tree.users += node.isUser ? 1 : 0;
        }
        completeReadUsage(tree.root);
        return tree;
    }

    /** For a site whose associations are not known: these users, with equal shares. */
    static FairShareTree ofEquals(SlurmConfig config, Set<String> keys) {
        FairShareTree tree = new FairShareTree(config);
        keys.forEach(key -> tree.root.add(new Node(key, true, OptionalLong.of(1), 0)));
        // One who has used nothing stands for all the others.
        tree.root.add(new Node("", true, OptionalLong.of(1), 0));
        tree.users = keys.size() + 1;
        return tree;
    }

    boolean isEmpty() {
        return users == 0;
    }

    /** An account keeps only the usage that is not its children's, such as that of users who have left. */
    private static double completeReadUsage(Node node) {
        double ofChildren = node.children.stream()
                .mapToDouble(FairShareTree::completeReadUsage)
                .sum();
        node.readUsage = Math.max(0, node.readUsage - ofChildren);
        return node.readUsage + ofChildren;
    }

    /**
     * By each user's {@code Payer#usageKey}.
     *
     * @param left the share of the usage that was read which has not decayed since
     */
    Map<String, Double> factors(double left, ToDoubleFunction<String> usedSince) {
        addUp(root, left, usedSince);
        Map<String, Double> factors = new HashMap<>(2 * users);
        if (isClassic) {
            classic(root, 1, 1, factors);
        } else {
            rank(new ArrayList<>(root.children), false, new int[] {users, users}, factors);
        }
        return factors;
    }

    private static void addUp(Node node, double left, ToDoubleFunction<String> usedSince) {
        node.usage = node.readUsage * left + (node.isUser ? usedSince.applyAsDouble(node.key) : 0);
        for (Node child : node.children) {
            addUp(child, left, usedSince);
            node.usage += child.usage;
        }
        for (Node child : node.children) {
            long shares = child.shares.orElse(1);
            child.level = shares == 0
                    ? 0
                    : child.shares.isEmpty() || child.usage <= 0
                            ? Double.POSITIVE_INFINITY
                            : (double) shares / (double) node.childShares * node.usage / child.usage;
        }
    }

    /** Ties share a rank, and the children of tied accounts are ranked together. The counters are the last rank given, and the users left. */
    private void rank(List<Node> siblings, boolean isTiedWithLast, int[] counters, Map<String, Double> factors) {
        siblings.sort(BY_LEVEL);
        for (int at = 0; at < siblings.size(); ) {
            Node node = siblings.get(at);
            boolean isTied = at == 0 ? isTiedWithLast : siblings.get(at - 1).level == node.level;
            if (node.isUser) {
                counters[0] = isTied ? counters[0] : counters[1];
                counters[1]--;
                factors.put(node.key, (double) counters[0] / users);
                at++;
            } else {
                List<Node> children = new ArrayList<>();
                for (; at < siblings.size() && siblings.get(at).level == node.level; at++) {
                    children.addAll(siblings.get(at).children);
                }
                rank(children, isTied, counters, factors);
            }
        }
    }

    private void classic(Node parent, double parentShare, double parentUsage, Map<String, Double> factors) {
        for (Node node : parent.children) {
            double part = node.shares.isEmpty()
                    ? 1
                    : (double) node.shares.getAsLong() / (double) Math.max(1, parent.childShares);
            double own = root.usage == 0 ? 0 : node.usage / root.usage;
            double usage = parent.equals(root) ? own : own + (parentUsage - own) * part;
            if (node.isUser) {
                factors.put(
                        node.key, part * parentShare == 0 ? 0 : Math.pow(2, -usage / (part * parentShare) / dampening));
            }
            classic(node, part * parentShare, usage, factors);
        }
    }
}
