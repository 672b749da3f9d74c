#pragma once

#include "models/job/Field.h"

#include <QFrame>
#include <QSet>

namespace tw {

class Document;

QString stepTitle(Step step);

/// The six steps, each with its state. Any of them can be clicked at any time.
class StepList : public QFrame {
    Q_OBJECT

public:
    explicit StepList(const Document& document);

    void setCurrent(Step step);
    /// A step that has not been seen shows its number instead of a tick; an opened job's count as seen.
    void setAllSeen(bool seen);

signals:
    void requested(tw::Step step);

private:
    class Button;
    void showStates();

    const Document& m_document;
    QList<Button*> m_buttons;
    QSet<int> m_seen;
};

} // namespace tw
