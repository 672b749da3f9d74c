#pragma once

#include "models/presets/Examples.h"

#include <QScrollArea>

class QVBoxLayout;

namespace tw {

/// What a user can begin with: a new job, a file, the clipboard, a recent file or an example.
class StartScreen : public QScrollArea {
    Q_OBJECT

public:
    StartScreen(const ServiceRegistry& registry, const QList<Example>& examples, const QStringList& recentFiles,
                QWidget* parent);

signals:
    void newChosen();
    void openChosen();
    void pasteChosen();
    void recentChosen(const QString& path);
    void exampleChosen(const tw::Example& example);

private:
    void addRecent(QVBoxLayout* column, const QStringList& paths);
};

} // namespace tw
