from marionette_driver.keys import Keys

from annotation.judging.models import Judgement
from tests.support.firefox import running_firefox, set_offline
from tests.support.judging import current_answers, long_study
from tests.support.live import site  # noqa: F401
from tests.support.waiting import eventually


def test_a_judge_works_offline_in_firefox_and_another_page_sends_the_answers(site, tmp_path):  # noqa: F811
    study = long_study(site, 24)
    address = site.address.replace("localhost", "127.0.0.1")

    with running_firefox(tmp_path / "profile") as firefox:

        def shows(selector, text):
            script = "return document.querySelector(arguments[0])?.innerText"
            eventually(lambda: text in (firefox.execute_script(script, [selector]) or ""))

        def answer(number):
            shows(".gloss", f"thing {number}.")
            firefox.actions.sequence("key", "keyboard").send_keys("1" + Keys.RETURN).perform()

        firefox.navigate(address)
        firefox.find_element("name", "username").send_keys("first")
        firefox.find_element("name", "password").send_keys("pw" + Keys.RETURN)
        shows("main", "Start judging")
        firefox.navigate(f"{address}/studies/{study.pk}/judge/")
        fetched = "return performance.getEntriesByName(location.href + 'next/').length"
        eventually(lambda: firefox.execute_script(fetched) >= 20)

        set_offline(firefox, True)
        for number in range(20):
            answer(number)
        shows("#unsent", "20")
        assert not Judgement.objects.exists()
        firefox.navigate("about:blank")

        set_offline(firefox, False)
        firefox.navigate(f"{address}/studies/{study.pk}/answers/")
        shows("#found", "thing 19.")
        assert current_answers(study) == [("first", f"s{n}", f"w{n}.1") for n in range(20)]

        firefox.navigate(f"{address}/studies/{study.pk}/judge/")
        shows(".gloss", "thing 20.")
        set_offline(firefox, True)
        answer(20)
        shows("#unsent", "1")
        set_offline(firefox, False)
        eventually(lambda: len(current_answers(study)) == 21)
