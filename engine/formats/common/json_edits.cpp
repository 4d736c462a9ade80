#include "common/json_edits.hpp"

namespace fulcrum::formats {
namespace {

bool hasChildren(Json json) { return json.is(JsonType::List) || json.is(JsonType::Object); }

} // namespace

JsonEdits::JsonEdits(TextEdits& edits, Json root) : edits_(&edits) {
    findSpans(root, rootValue(edits.text()));
}

void JsonEdits::findSpans(Json value, std::string_view span) {
    spans_.emplace(value, span);
    std::optional<JsonLayout> layout; // not for a list of a million cells
    for (std::size_t i = 0; i < value.size(); ++i) {
        if (hasChildren(value.at(i))) {
            if (!layout) {
                layout = layoutOf(span);
            }
            findSpans(value.at(i), layout->items.at(i).value);
        }
    }
}

const JsonLayout& JsonEdits::layoutAt(Json parent) {
    const auto [found, fresh] = layouts_.try_emplace(parent);
    if (fresh) {
        found->second = layoutOf(spans_.at(parent));
    }
    return found->second;
}

void JsonEdits::set(Json object, std::string_view key, std::string value) {
    const Json old = object[key];
    std::size_t later = object.size(); // so that keys in order stay so
    for (std::size_t i = object.size(); i-- > 0;) {
        if (object.at(i) == old) {
            const bool quoted = old.is(JsonType::Text) && !value.starts_with('"');
            setItem(object, i, quoted ? jsonString(value) : std::move(value));
            return;
        }
        later = object.at(i).key() > key && later == i + 1 ? i : later;
    }
    const std::vector<JsonItem>& items = layoutAt(object).items;
    add(object, later, labelLike(items.empty() ? JsonItem{} : items.back(), key) + value);
}

void JsonEdits::setItem(Json list, std::size_t index, std::string value) {
    edits_->replace(layoutAt(list).items.at(index).value, std::move(value));
}

void JsonEdits::append(Json list, std::string_view value) { add(list, list.size(), value); }

void JsonEdits::add(Json parent, std::size_t before, std::string_view entry) {
    const std::vector<JsonItem>& items = layoutAt(parent).items;
    if (items.empty()) {
        edits_->insert(edits_->offsetOf(spans_.at(parent)) + 1,
                       (added_[parent]++ > 0 ? ", " : "") + std::string(entry));
        return;
    }
    const JsonItem& beside = items[std::min(before, items.size() - 1)];
    const std::size_t start = edits_->offsetOf(beside.lead) + beside.lead.size();
    std::string gap(beside.lead.empty() ? "" : " ");
    if (beside.lead.find('\n') != std::string_view::npos) {
        gap = std::string(edits_->newline()).append(edits_->indentAt(start));
    }
    const std::string text(entry);
    if (before < items.size()) {
        edits_->insert(start, text + ',' + gap);
    } else {
        edits_->insert(edits_->offsetOf(beside.value) + beside.value.size(), ',' + gap + text);
    }
}

} // namespace fulcrum::formats
