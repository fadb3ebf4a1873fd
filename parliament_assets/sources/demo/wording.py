"""Dutch titles and texts, put together from the word lists. Each follows from its proposal alone."""

import random
from typing import NamedTuple

from lxml import etree
from lxml.builder import E

from parliament_assets.sources.demo.agenda import Kind, Proposal
from parliament_assets.sources.demo.words import words

FIRST_DOSSIER = 90_000  # far beyond the real numbers


class Dossier(NamedTuple):
    number: int
    title: str


class Wording:
    """An amended motion is drawn like its original, so they share all but a last condition."""

    def __init__(self, proposal: Proposal, seed: int) -> None:
        self._proposal = proposal
        self._rng = random.Random(seed << 32 | (proposal.replaces or proposal.serial))
        topics = words().topics
        self._lists = words().common | topics[proposal.topic]
        index = self._rng.randrange(len(self._lists["dossier"]))
        number = FIRST_DOSSIER + 100 * list(topics).index(proposal.topic) + index
        self.dossier = Dossier(number, self._lists["dossier"][index])
        # Drawn once, so that the title and all clauses speak of the same things.
        self._fixed: dict[str, str] = {}
        for slot in ("place", "people", "measure", "object"):
            self._fixed[slot] = self[slot]
        self._fixed["to_act"] = self["expand" if proposal.is_expansive else "restrict"]

    def __getitem__(self, slot: str) -> str:
        """What fills a `{slot}`: one of its list, with the slots in that filled in turn."""
        return self._fixed.get(slot) or self._rng.choice(self._lists[slot]).format_map(self)

    def title(self) -> str:
        proposal = self._proposal
        # 'uit te breiden' becomes 'uitbreiden'.
        act = f" {self['to_act']}".replace(" te ", "").strip()
        subject = f"het {act} van {self['object']}"
        if proposal.kind is Kind.BILL:
            return f"Wijziging van enkele wetten in verband met {subject}"
        if proposal.replaces:
            return f"Gewijzigde motie {self._by()} over {subject} (t.v.v. {self.dossier.number}-{proposal.replaces})"
        return f"{proposal.kind} {self._by()} over {subject}"

    def xml(self) -> bytes:
        """The motion as it is officially published."""
        proposal = self._proposal
        heading = f"{'Gewijzigde motie' if proposal.replaces else 'Motie'} {self._by()}"
        body = ["De Kamer,", "gehoord de beraadslaging,", *self._clauses(), "en gaat over tot de orde van de dag."]
        signers = E("al-groep", *(E.al(member.signature) for member, _ in proposal.submitters))
        paper = E.kamerstuk(
            E.dossier(E.dossiernummer(E.dossiernr(str(self.dossier.number))), E.titel(self.dossier.title)),
            E.stuk(
                E.stuknr("Nr. ", E.ondernummer(str(proposal.serial))),
                E.titel(heading.upper()),
                E.algemeen(E("vrije-tekst", E.tekst(*map(E.al, body), signers))),
            ),
        )
        return bytes(etree.tostring(E("officiele-publicatie", paper), encoding="utf-8", xml_declaration=True))

    def _by(self) -> str:
        names = [member.signature for member, _ in self._proposal.submitters]
        return f"van {'de leden' if len(names) > 1 else 'het lid'} {' en '.join(names)}"

    def _clauses(self) -> list[str]:
        reasons = "case_to_expand" if self._proposal.is_expansive else "case_to_restrict"
        clauses = [f"constaterende dat {self['fact']};", f"overwegende dat {self['observation']};"]
        for reason in self._rng.sample(self._lists[reasons], self._rng.randint(1, 2)):
            clauses.append(f"{self['opinion']} dat {reason.format_map(self)};")
        request = self["request"]
        return [*clauses, f"{request}, {self['condition']}," if self._proposal.replaces else f"{request},"]
