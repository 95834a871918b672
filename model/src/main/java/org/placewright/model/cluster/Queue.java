package org.placewright.model.cluster;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.selection.Selection;
import org.placewright.model.settings.ClusterSettings;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Setting;
import org.placewright.model.settings.SettingValues;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Names;
import org.placewright.model.text.Words;

/** A queue, which Slurm calls a partition. Queues may overlap, and jobs of a higher priority go first. */
public record Queue(
        String name, Members members, String description, SettingValues settings, PassthroughSettings passthrough)
        implements NodeGroup {
    /** The queue of a cluster that defines none. */
    public static final Queue IMPLICIT = of("default", Members.ALL).with(Settings.DEFAULT, true);

    public Queue {
        Names.checked("queue", name);
    }

    public static Queue of(String name, Members members) {
        return new Queue(name, members, "", SettingValues.DEFAULTS, PassthroughSettings.NOTHING);
    }

    @Override
    public String kind() {
        return "queue";
    }

    @Override
    public Selection selection() {
        return new Selection.Named(Selection.Space.QUEUE, name);
    }

    /** The queues that a routing queue of PBS or Torque hands its jobs on to; none for any other. */
    public List<String> destinations() {
        return Stream.of(PassthroughSettings.Dialect.PBS, PassthroughSettings.Dialect.TORQUE)
                .flatMap(dialect -> Words.list(passthrough.of(dialect).getOrDefault("route_destinations", "")).stream())
                .toList();
    }

    public <T> T get(Setting<T> setting) {
        return settings.get(setting);
    }

    public boolean is(Setting<Boolean> flag) {
        return settings.get(flag);
    }

    /** The most that one job may have, of each kind that is limited. */
    public List<Amount> mostPerJob() {
        List<Amount> most = new ArrayList<>();
        Settings.MAX_PER_JOB.forEach(
                (kind, limit) -> get(limit).ifPresent(count -> most.add(new Amount(kind, "", count, 0))));
        return most;
    }

    public boolean handsOut(ResourceKind kind) {
        return mostPerJob().stream().noneMatch(most -> most.kind().equals(kind) && most.count() == 0);
    }

    /** This queue as it works in a cluster: with the cluster's value of each setting that it leaves at its default. */
    public Queue inheriting(ClusterSettings cluster) {
        return withSettings(settings.orElse(cluster.values()));
    }

    public <T> Queue with(Setting<T> setting, T value) {
        return withSettings(settings.with(setting, value));
    }

    public Queue withName(String value) {
        return new Queue(value, members, description, settings, passthrough);
    }

    public Queue withMembers(Members value) {
        return new Queue(name, value, description, settings, passthrough);
    }

    public Queue withDescription(String value) {
        return new Queue(name, members, value, settings, passthrough);
    }

    public Queue withSettings(SettingValues value) {
        return new Queue(name, members, description, value, passthrough);
    }

    public Queue withPassthrough(PassthroughSettings value) {
        return new Queue(name, members, description, settings, value);
    }
}
