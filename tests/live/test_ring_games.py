from contextlib import ExitStack

from tests.support.programs import Program, play_together
from tests.support.sites import embedded_site


def scored(number):
    return lambda state: state["status"] == "between" and state["view"]["number"] == number


def test_programs_play_an_evening_across_a_crash(tmp_path):
    with embedded_site(tmp_path) as server, ExitStack() as stack:
        programs = [Program(server) for _ in range(3)]
        room = programs[0].open_room(3, "holdem", ring=True, rules={"ante": 5})
        ada, bo, cy = (stack.enter_context(program.socket(room)) for program in programs)
        ada.sit()
        bo.sit_trusting()
        play_together(ada, bo, until=scored(1))
        cy.sit()
        play_together(ada, bo, cy, until=scored(2))
        before = programs[0].get(f"matches/{room}/ledger")["rows"]
        assert [row["net"] for row in before] == [0, 5, -5]

        server.kill()
        server.start()
        ada, bo, cy = (stack.enter_context(program.socket(room)) for program in programs)
        assert ada.state["ring"]["ledger"] == before
        cy.send("stop")
        assert cy.refusal()["code"] == "not_host"
        cy.send("rebuy")
        cy.send("leave")
        cy.until(lambda state: state["seat"] is None)
        play_together(ada, bo, until=scored(3))
        ada.send("stop")
        assert cy.until_status("finished")["master"]
        assert programs[0].verdict(room)["verdict"] == "valid"
        rows = programs[0].get(f"matches/{room}/ledger")["rows"]
        assert [row["bought"] for row in rows] == [1500, 1500, 1505]
        assert sum(row["chips"] for row in rows) == 4505
