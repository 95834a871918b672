package org.placewright.views.common;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Window;
import org.kordamp.ikonli.feather.Feather;

/** A row for a path that can be typed or browsed for. */
public final class SaveAs {
    private SaveAs() {}

    /** For a new workspace or cluster file. */
    public static Field<Path> addTo(Form form, Opener opener, String clusterName) {
        return file(form, "Keep it in", opener.suggestPath(clusterName));
    }

    public static Field<Path> file(Form form, String label, Path initial) {
        return row(form, label, initial.toString(), (window, now) -> {
            FileChooser chooser = chooser(label);
            chooser.setInitialFileName(String.valueOf(initial.getFileName()));
            folderOf(now).ifPresent(chooser::setInitialDirectory);
            return Optional.ofNullable(chooser.showSaveDialog(window));
        });
    }

    public static Field<Path> existingFile(Form form, String label) {
        return toOpen(
                form,
                label,
                List.of(new FileChooser.ExtensionFilter(
                        "Clusters and workspaces", "*.yaml", "*.yml", "*.json", "*.db")));
    }

    public static Field<Path> anyFile(Form form, String label) {
        return toOpen(form, label, List.of());
    }

    private static Field<Path> toOpen(Form form, String label, List<FileChooser.ExtensionFilter> filters) {
        return row(form, label, "", (window, now) -> {
            FileChooser chooser = chooser(label);
            chooser.getExtensionFilters().addAll(filters);
            folderOf(now).ifPresent(chooser::setInitialDirectory);
            return Optional.ofNullable(chooser.showOpenDialog(window));
        });
    }

    public static Field<Path> folder(Form form, String label, Path initial) {
        return row(form, label, initial.toString(), (window, now) -> {
            DirectoryChooser chooser = new DirectoryChooser();
            chooser.setTitle(label);
            folderOf(now).ifPresent(chooser::setInitialDirectory);
            return Optional.ofNullable(chooser.showDialog(window));
        });
    }

    /** It starts in the folder that the console was started in, where GTK's own would show an empty list of recent files. */
    public static FileChooser chooser(String title) {
        FileChooser chooser = new FileChooser();
        chooser.setTitle(title);
        Optional.of(new File("").getAbsoluteFile()).filter(File::isDirectory).ifPresent(chooser::setInitialDirectory);
        return chooser;
    }

    private static Field<Path> row(
            Form form, String label, String initial, BiFunction<Window, String, Optional<File>> browse) {
        TextField text = Controls.withId(new TextField(initial), "path");
        Button button = Controls.iconButton(
                "browse",
                Feather.FOLDER,
                "Browse",
                () -> browse.apply(text.getScene().getWindow(), text.getText())
                        .ifPresent(file -> text.setText(file.getPath())));
        return form.text(text, label, "", Inputs::path, button);
    }

    private static Optional<File> folderOf(String typed) {
        return Optional.ofNullable(new File(typed.isBlank() ? "." : typed)
                        .getAbsoluteFile()
                        .getParentFile())
                .filter(File::isDirectory);
    }
}
