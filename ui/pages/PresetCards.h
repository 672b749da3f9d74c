#pragma once

#include "models/base/Task.h"
#include "models/presets/Team.h"

#include <QWidget>

class QLabel;
class QShowEvent;

namespace tw {

class Document;
class Prompts;

/// The jobs in the team's folder, as cards to start from. They are read again each time that they are shown.
class PresetCards : public QWidget {
    Q_OBJECT

public:
    PresetCards(Document& document, Prompts& prompts);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void reload();
    void showPresets(const TeamPresets& team);
    void showChoice();

    Document& m_document;
    QLabel* m_about;
    QLayout* m_grid;
    QList<Preset> m_presets;
    Task m_reading;
};

} // namespace tw
