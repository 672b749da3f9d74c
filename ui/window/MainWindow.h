#pragma once

#include "models/presets/Examples.h"
#include "ui/actions/CloudActions.h"
#include "ui/actions/Exporter.h"
#include "ui/actions/FileActions.h"
#include "ui/dialogs/Prompts.h"
#include "ui/document/Autosave.h"
#include "ui/document/Document.h"

#include <QMainWindow>

#include <array>
#include <memory>

class QSettings;
class QStackedWidget;

namespace Ui {
class MainWindow;
}

namespace tw {

class NoticeBar;
class Page;
class SidePanel;
class StepList;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// The first three must outlive the window.
    MainWindow(const ServiceRegistry& registry, Prompts& prompts, QSettings& settings, const Environment& environment);
    ~MainWindow() override;

    Document& document() { return m_document; }
    Step currentStep() const { return m_step; }
    void open(const QString& path) { m_files.open(path); }
    /// Brings back the job that a crash left unsaved, if there is one.
    bool recoverDraft();
    void showStartScreen();

protected:
    void changeEvent(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addFileMenu();
    void addEditMenu();
    void addViewMenu();
    void addHelpMenu();
    void buildWizard();
    void connectDocument();
    Page* makePage(Step step);
    void showStep(Step step);
    void showTitle();
    void showWizard();
    void paste();
    void rememberLayout();
    void restoreDraftOf(const QString& path);
    void saveDiagnosticReport();

    std::unique_ptr<Ui::MainWindow> m_ui;
    Prompts& m_prompts;
    QSettings& m_settings;
    Document m_document;
    FileActions m_files;
    Exporter m_exporter;
    Autosave m_autosave;
    CloudActions m_cloud;
    QStackedWidget* m_screens = nullptr; ///< The wizard, and the start screen while it is shown.
    StepList* m_steps = nullptr;
    SidePanel* m_sidePanel = nullptr;
    QWidget* m_start = nullptr;
    QAction* m_wrapExport = nullptr;
    NoticeBar* m_notice = nullptr;
    std::array<Page*, size_t(Step::Review) + 1> m_pages{}; ///< Each is built when it is first shown.
    Step m_step = Step::Workload;
};

} // namespace tw
