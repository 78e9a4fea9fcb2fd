"""The coder writes, the engine runs, the reviewer constrains, and the coder starts afresh."""

from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from itertools import takewhile

from django.utils.translation import gettext as _

from apps.accounts.models import Member
from apps.configuration.settings import Settings
from apps.core.errors import Problem
from apps.core.punctuation import commas
from apps.jobs.registry import Result
from apps.jobs.run import Run
from apps.llm.client import stream
from apps.llm.messages import Completion, ModelFailed, ModelUnavailable, Prompt, Purpose
from apps.sandbox import MAX_CODE
from apps.scenes import engine
from apps.scenes.actions import save_version
from apps.scenes.failures import Cause, Failure
from apps.scenes.writing import library, prompts
from apps.scenes.writing.constraints import by_rules, finding, merged
from apps.scenes.writing.derivation.deriving import derived
from apps.scenes.writing.models import Finding, Reviewer, Round
from apps.scenes.writing.prompts import Brief
from apps.scenes.writing.replies import code_in, constraints_in

ROUNDS = 5
# Of earlier jobs that failed, so that prompts cannot grow without end.
CARRIED_ROUNDS = 3 * ROUNDS
CODER: Purpose = "policy"
REVIEWER: Purpose = "judge"


@dataclass
class Writer:
    run: Run
    member: Member
    settings: Settings
    brief: Brief
    failed: list[Round] = field(default_factory=list)

    def generate(self) -> Result:
        self.failed = unfinished(self.brief)
        lessons = library.seeds(self.brief.scene, self.brief.examples)
        for number in range(1, ROUNDS + 1):
            round = self.write(number, lessons)
            if round.passed:
                return self.finish(round, _("Written by a model, in round %(number)d") % {"number": number})
            with self.run.transaction():
                round.save()
            self.review(round)
            self.failed.append(round)
        message = _(
            "No transform passed in %(rounds)d rounds. They are kept, and generating again starts from their "
            "constraints. The last failure: %(cause)s: %(message)s"
        )
        last = round.findings[0]
        raise Problem(message % {"rounds": ROUNDS, "cause": last.cause.label, "message": last.message})

    def derive(self) -> Result:
        """It is saved even if it fails, since it is there to be edited."""
        self.run.progress(0.1, _("Mapping fields"))
        tool = self.brief.tool
        fit = derived(self.brief.scene, self.brief.examples, tool.output if tool else None)
        round = self.tried(1, fit.code)
        round.derived, round.unmapped = True, list(fit.unmapped)
        return self.finish(round, _("Derived from the examples"))

    def write(self, number: int, lessons: Sequence[str]) -> Round:
        self.run.progress((number - 1) / ROUNDS, _("Round %(number)d: the coder is writing") % {"number": number})
        given = merged(*(each.constraints for each in self.failed))
        seeded = merged(given, lessons)[len(given) :]
        findings = [found for each in self.failed for found in each.findings]
        try:
            answer = self.ask(CODER, prompts.for_coder(self.settings, self.brief, given, seeded, findings))
        except ModelFailed as failure:
            message = _("The call to the model failed. %(cause)s")
            raise ModelFailed(message % {"cause": failure.cause or failure}) from None
        round = self.tried(number, code_in(answer.text))
        round.given, round.lessons = given, seeded
        return round

    def review(self, round: Round) -> None:
        note = _("Round %(number)d: the reviewer is reading the failures") % {"number": round.number}
        self.run.progress((round.number - 0.5) / ROUNDS, note)
        prompt = prompts.for_reviewer(self.settings, self.brief, round.given, round.code, round.findings)
        with suppress(ModelUnavailable):
            round.constraints = constraints_in(self.ask(REVIEWER, prompt).text)
        round.reviewer = Reviewer.MODEL if round.constraints else Reviewer.RULES
        round.constraints = round.constraints or by_rules(round.findings)
        with self.run.transaction():
            round.save(update_fields=["constraints", "reviewer"])

    def ask(self, purpose: Purpose, prompt: Prompt) -> Completion:
        """Streamed, so that a cancelled job does not wait for the whole answer."""
        answer = Completion()
        with closing(stream(self.settings.models, purpose, prompt)) as growing:
            for so_far in growing:
                answer = so_far
                self.run.progress(self.run.job.progress)
        return answer

    def tried(self, number: int, code: str) -> Round:
        return Round(
            organisation_id=self.member.organisation_id,
            scene=self.brief.scene,
            job=self.run.job,
            number=number,
            brief=self.brief.digest,
            code=code[:MAX_CODE],
            failures=[each.model_dump(mode="json") for each in self.findings(code)],
        )

    def findings(self, code: str) -> list[Finding]:
        if not code:
            return [finding(Failure(Cause.CODE, _("The answer held no function named transform.")))]
        if len(code) > MAX_CODE:
            message = _("Code can have at most %(limit)s characters.") % {"limit": f"{MAX_CODE:,}"}
            return [finding(Failure(Cause.LIMIT, message))]
        program = self.brief.scene.program(code)
        if faults := engine.check(program):
            return [finding(each) for each in faults.values()]
        found = []
        for number, example in enumerate(self.brief.examples, 1):
            self.run.progress(self.run.job.progress)
            result = engine.run(program, example.input, example.expected)
            if result.failure:
                found.append(finding(result.failure, number))
            elif result.missing and example.expected is None:
                message = _("These required fields are empty: %(fields)s") % {"fields": commas(result.missing)}
                found.append(finding(Failure(Cause.SCHEMA, message), number))
        return found

    def finish(self, round: Round, note: str) -> Result:
        scene = self.brief.scene
        with self.run.transaction():
            round.version = save_version(self.member, scene, round.code, note=note).number
            round.save()
            library.learn(scene, self.brief.examples, [*self.failed, round])
            return self.run.succeed(
                {
                    "version": round.version,
                    "rounds": 0 if round.derived else round.number,
                    "derived": round.derived,
                    "passed": round.passed,
                    "unmapped": [*round.unmapped],
                }
            )


def unfinished(brief: Brief) -> list[Round]:
    """The rounds on this same brief since the last one that passed."""
    newest = Round.objects.filter(scene=brief.scene, brief=brief.digest, derived=False).order_by("-created_at")
    return list(takewhile(lambda round: not round.passed, newest[:CARRIED_ROUNDS]))[::-1]
