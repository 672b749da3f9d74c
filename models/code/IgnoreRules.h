#pragma once

#include <QSet>
#include <QString>

#include <memory>

struct git_repository;

namespace tw {

/// A project's .gitignore and .gcloudignore files, matched by libgit2. Paths are relative to the project's root.
/// The user's global git settings are not read, so that a teammate packs the same files.
class IgnoreRules {
public:
    /// Reads the .gcloudignore in `root`, and the .gitignore files above it in its git repository.
    explicit IgnoreRules(const QString& root);

    /// Reads a folder's .gitignore. Call it for each folder before its entries are asked about.
    /// `prefix` is empty or ends with a slash.
    void readFolder(const QString& prefix);

    /// As in git, a file that is committed is not ignored, unless .gcloudignore lists it.
    bool ignores(const QString& path, bool isFolder, bool isInIgnoredFolder) const;
    bool tracksFilesIn(const QString& folder) const;

private:
    /// A list of patterns, in which the last that matches decides.
    class Patterns {
    public:
        /// `text` is an ignore file, and `prefix` the folder that it lies in.
        void add(const QString& text, const QString& prefix);
        bool matches(const QString& path, bool isFolder) const;

    private:
        std::shared_ptr<git_repository> m_repository; ///< In memory only.
    };

    void readRepository(const QString& top);

    QString m_root;
    QString m_prefix; ///< The root's path within its repository.
    QString m_gcloudText;
    Patterns m_all;
    Patterns m_gcloud;
    QSet<QString> m_tracked; ///< Files, and the folders that hold them.
};

} // namespace tw
