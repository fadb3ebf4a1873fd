<?xml version="1.0" encoding="utf-8"?>
{% macro marked(title) %}{{ t("feed.fictional", title=title) if chamber.is_fictional else title }}{% endmacro %}
{% macro overview(week) %}
{{ t("week.held", days=named_days(week.days), count=week.count_votes) }} {{ t(
  "week.results_with_undecided" if week.count_undecided else "week.results",
  adopted=week.count_adopted, rejected=week.count_rejected, undecided=week.count_undecided) -}}
{% endmacro %}
{% macro votes(listed, count) %}
<ul>
{% for vote in listed %}
{% set outcome = {true: "adopted", false: "rejected"}.get(vote.is_adopted, "tied" if vote.outcome == "gestaakt" else "undecided") %}
<li><a href="{{ address('motion', vote.window_id, vote.motion_id) }}" xml:lang="nl">{{ vote.title or t("mentions.untitled") }}</a>.
{{ t("common.outcome.%s" % outcome) }}{% if vote.count_for is not none %}, {{ vote.count_for }}–{{ vote.count_against }}{% endif %}.
{{- " " ~ t("feed.doubtful") if vote.is_doubtful else "" }}</li>
{% endfor %}
{% if count > listed | length %}
<li>{{ t("feed.more", count=count - listed | length) }}</li>
{% endif %}
</ul>
{%- endmacro %}
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ language }}">
<generator>Parliament Assets</generator>
<id>{{ id_of("weeks") }}</id>
<title>{{ marked(t("feed.title", chamber=chamber.name)) }}</title>
<subtitle>{{ t("feed.subtitle") }}</subtitle>
<rights>{{ t("feed.invented" if chamber.is_fictional else "feed.source") }}</rights>
<author><name>Parliament Assets</name></author>
<updated>{{ updated }}</updated>
<link rel="self" type="application/atom+xml" href="{{ own_address }}"/>
<link rel="alternate" type="text/html" href="{{ address('week') }}"/>
{% for week in weeks %}
{% set year, number = week.week.split("-W") %}
<entry>
<id>{{ id_of(week.week) }}</id>
<title>{{ marked(t("feed.entry", year=year, number=number | int, count=week.count_votes)) }}</title>
<updated>{{ week.updated }}</updated><!-- checksum {{ week.checksum }} -->
<link rel="alternate" type="text/html" href="{{ address('week', week.week) }}"/>
<summary>{{ overview(week) }}</summary>
<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">
<p>{{ overview(week) }}</p>
{% if week.closest %}
<h3>{{ t("week.closest.heading") }}</h3>
<p>{{ t("week.closest.some" if week.count_close else "week.closest.none", count=week.count_close, margin=week.close_margin) }}</p>
{{ votes(week.closest, week.count_closest) }}
{% endif %}
{% if week.against_advice %}
<h3>{{ t("week.advice.heading") }}</h3>
{{ votes(week.against_advice, week.count_against_advice) }}
{% endif %}
{% if week.count_splits %}
<h3>{{ t("week.splits.heading") }}</h3>
<p>{{ t("feed.splits", splits=week.count_splits, count=week.count_votes) }}</p>
{% endif %}
{% if week.count_reversed %}
<h3>{{ t("week.reversals.heading") }}</h3>
<p>{{ t("week.reversals.some", count=week.count_reversed) }} {{ t("week.reversals.caution") }}</p>
{% endif %}
{% if week.count_dissenters %}
<h3>{{ t("week.dissent.heading") }}</h3>
<p>{{ t("week.dissent.some", count=week.count_dissenters) }}</p>
{% endif %}
<p><a href="{{ address('week', week.week) }}">{{ t("feed.whole_week") }}</a></p>
</div></content>
</entry>
{% endfor %}
</feed>
