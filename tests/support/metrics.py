from prometheus_client.parser import text_string_to_metric_families


def samples(page):
    """The bot's own, by their short names with their labels' values: `errors_total bug`."""
    return {
        " ".join([sample.name.removeprefix("gopnichky_"), *sample.labels.values()]): sample.value
        for family in text_string_to_metric_families(page.decode())
        for sample in family.samples
    }
