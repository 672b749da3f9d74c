#pragma once

#include "models/export/Export.h"
#include "models/presets/Preferences.h"
#include "models/run/Environment.h"
#include "models/services/migration/Change.h"
#include "models/services/registry/ServiceRegistry.h"
#include "ui/document/AccountState.h"
#include "ui/document/CodeReader.h"
#include "ui/document/DataReader.h"
#include "ui/document/JobChecks.h"

#include <QObject>
#include <QUndoStack>

class QSettings;

namespace tw {

/// The window's one job, with its history and what is known about it. Pages show it and send it edits.
class Document : public QObject {
    Q_OBJECT

public:
    /// Starts with a new job.
    Document(const ServiceRegistry& registry, Environment environment, QSettings& settings);

    const ServiceRegistry& registry() const { return m_registry; }
    const Environment& environment() const { return m_environment; }
    Account& account() const { return m_environment.account(service()); }
    const Preferences& preferences() const { return m_preferences; }
    void setPreferences(const Preferences& preferences);
    const Job& job() const { return m_job; }
    const Service& service() const { return m_registry.service(m_job); }
    const Catalog& catalog() const { return service().catalog(); }
    const QList<Finding>& findings() const { return assessment().evidence.findings; }
    const Cost& cost() const { return assessment().cost; }
    /// The checks against the project that failed, each as an error at its field.
    const QList<Finding>& failedChecks() const { return assessment().failedChecks; }
    const Evidence& evidence() const { return assessment().evidence; }
    const Verdict& verdict() const { return assessment().verdict; }
    const ProjectQuota& quota() const { return m_accountState.quota(); }
    AccountState& accountState() { return m_accountState; }
    JobChecks& checks() { return m_checks; }
    QUndoStack& undoStack() { return m_undoStack; }
    CodeReader& codeReader() { return m_codeReader; }
    /// What is known so far of the job's project.
    CodeFacts codeFacts() const { return m_registry.code().factsOf(m_job).value(0); }
    /// With the latest hashes of the local code, so it never waits for packing.
    Export exported(ExportKind kind, const QString& fileName = "config.yaml") const;

    /// Shows a service's refusal among the findings, each for as long as its field stays as it is.
    void setRefusal(const QList<Finding>& findings);

    /// Makes one undoable step. Consecutive edits with the same non-empty `typedIn` are one step.
    void edit(const QString& title, const Edit& edit, const QString& typedIn = {});
    void applyFix(const Fix& fix);
    /// Has the variable read from the secret. If the job had its value, the steps to undo go, since they hold it too.
    void useStoredSecret(const QString& variable, const QString& name);
    void moveTo(const Service& service);
    /// Turns the tier into a custom cluster, tells what differs, and asks for the Machines step.
    void customizeTier();
    /// Starts over with another job, and no history.
    void replace(const Job& job);
    /// A new job with the defaults of the account and the team.
    Job freshJob() const;
    /// New jobs start with this job's project, and a folder of their own in its bucket.
    void rememberPlace();
    /// A new job that runs this project, on a service that can.
    void startJobFor(const LocalProject& project);
    void startJobFor(const ImageBuild& dockerfile);
    void startNewJob();
    /// Reads the code, the data and the account again, since the user may have changed them in another program.
    void lookAgain();
    /// Chooses the project, and leaves a bucket of another project behind.
    void chooseCloudProject(const QString& project);
    /// In a bucket's top folder, the job gets a folder of its name.
    void chooseOutputFolder(const QString& address);

    void notify(const QString& heading, const QStringList& lines) { emit noticed(heading, lines); }
    void requestField(const Field& field) { emit fieldRequested(field); }

signals:
    void changed();
    /// By the user, or by undo or redo. It comes before any notice about the change.
    void edited();
    /// Something happened that the user should read.
    void noticed(const QString& heading, const QStringList& lines);
    void preferencesChanged();
    /// The job went to the service that replaced its own.
    void moved(const tw::Job& before, const QList<tw::Change>& changes);
    void fieldRequested(const tw::Field& field);
    /// The user wants to store a secret: this plain variable's value, or with none a new one.
    void secretRequested(const QString& variable);

private:
    class Revision;
    struct Assessment {
        Cost cost;
        Evidence evidence;
        QList<Finding> failedChecks;
        Verdict verdict;
    };

    /// Worked out when it is first asked for after a change.
    const Assessment& assessment() const;
    void startFreshJobForCode();
    void setJob(const Job& job);
    void markChanged();
    void takeCodeFacts();
    void takeAccountFacts();
    void follow(const Job& job);
    Job withSuggestedTier(const Job& job);
    void announceMove(const Job& before);

    const ServiceRegistry& m_registry;
    Environment m_environment;
    QSettings& m_settings;
    Preferences m_preferences;
    Job m_job;
    QList<Finding> m_refusal;
    Job m_refusedJob;
    /// The job before its code changed, until the new code has been read.
    std::optional<Job> m_beforeNewCode;
    /// The machines of a new job, for as long as the user has chosen none.
    std::optional<QList<Pool>> m_suggestedPools;
    mutable Assessment m_assessment;
    mutable bool m_isAssessed = false;
    AccountState m_accountState;
    JobChecks m_checks;
    DataReader m_dataReader;
    CodeReader m_codeReader;
    QUndoStack m_undoStack;
};

} // namespace tw
