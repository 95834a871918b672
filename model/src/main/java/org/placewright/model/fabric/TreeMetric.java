package org.placewright.model.fabric;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Distance in a tree of branches, numbered so that children come before their parent. The link above j of k nodes lies
 * on j(k - j) paths, so a total costs one pass over the tree.
 */
public final class TreeMetric implements Metric {
    private final List<int[]> children = new ArrayList<>();
    private final int[] parent;
    private final int[] location;
    private final int[] vertexOfLocation;

    TreeMetric(Branch root, int switches) {
        parent = new int[switches];
        location = new int[switches];
        vertexOfLocation = new int[switches];
        parent[number(root)] = -1;
    }

    private int number(Branch branch) {
        int[] below = branch.children().stream().mapToInt(this::number).toArray();
        int vertex = children.size();
        children.add(below);
        Arrays.stream(below).forEach(child -> parent[child] = vertex);
        Arrays.stream(branch.switches()).forEach(s -> vertexOfLocation[s] = vertex);
        location[vertex] = branch.switches()[0];
        return vertex;
    }

    public int vertexCount() {
        return children.size();
    }

    public int root() {
        return children.size() - 1;
    }

    public int[] children(int vertex) {
        return children.get(vertex);
    }

    /** The vertex above, or -1 at the root. */
    public int parent(int vertex) {
        return parent[vertex];
    }

    /** The location of the nodes cabled straight to a vertex. */
    public int location(int vertex) {
        return location[vertex];
    }

    /** For each vertex, the sum of a count over the locations at and below it. */
    public int[] totalsBelow(int[] count) {
        int[] total = new int[vertexCount()];
        for (int vertex = 0; vertex < total.length; vertex++) {
            total[vertex] += count[location[vertex]];
            if (parent[vertex] >= 0) {
                total[parent[vertex]] += total[vertex];
            }
        }
        return total;
    }

    @Override
    public int hops(int one, int other) {
        int a = vertexOfLocation[one];
        int b = vertexOfLocation[other];
        int hops = 0;
        while (a != b) {
            if (a < b) {
                a = parent[a];
            } else {
                b = parent[b];
            }
            hops++;
        }
        return hops;
    }

    @Override
    public long pairwiseHops(int[] count) {
        int[] below = totalsBelow(count);
        long hops = 0;
        for (int inside : below) {
            hops += (long) inside * (below[root()] - inside);
        }
        return hops;
    }
}
