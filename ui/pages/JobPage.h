#pragma once

#include "ui/pages/Page.h"

class QWidget;

namespace tw {

class JobPage : public Page {
    Q_OBJECT

public:
    explicit JobPage(Document& document);

private:
    void addIdentity();
    void addTuning();
    void addLimits();
    void addNotes();
    QWidget* makeCapacityCards();
    void addMoreSettings();
};

} // namespace tw
