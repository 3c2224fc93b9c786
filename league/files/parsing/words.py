"""Words that hint at what a column or a cell means, in the languages most often met.

They are only hints: a layout is recognised by its structure. All are written as `split_words`
gives them, in lower case and without accents.
"""

import re
import unicodedata
from functools import lru_cache

from league.core.records import CLEAR, EVEN, ONE_SIDED

WORD = re.compile(r"\d+(?:st|nd|rd|th|er|eme|e|o)(?![^\W\d_])|\d+|[^\W\d_]+|#")
CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
# A longer cell is a sentence, and its start says enough.
HEADING_LENGTH = 80


@lru_cache(maxsize=10_000)
def split_words(text: str) -> tuple[str, ...]:
    """`Équipe_A1` and `equipeA 1` both give equipe, a, 1."""
    letters = unicodedata.normalize("NFKD", text[:HEADING_LENGTH])
    plain = "".join(char for char in letters if not unicodedata.combining(char))
    return tuple(WORD.findall(CAMEL_HUMP.sub(" ", plain).casefold().replace("w/l", "wl")))


def says(text: str, vocabulary: frozenset[str]) -> bool:
    return not vocabulary.isdisjoint(split_words(text))


def _words(text: str) -> frozenset[str]:
    return frozenset(split_words(word)[0] for word in text.split())


PLAYER = _words(
    """player name nick nickname handle gamertag gamer user username who person participant member
    playername competitor entrant spieler spielerin teilnehmer joueur joueuse nom pseudo jugador
    jugadora nombre jogador nome giocatore speler naam spelare spiller namn navn pelaaja nimi gracz
    zawodnik imię hráč jméno játékos név oyuncu игрок имя ник гравець
    玩家 选手 姓名 名前 プレイヤー 선수"""
)
PLAYERS = _words(
    """players names members lineup roster participants joueurs jugadores jogadores giocatori
    spelers pelaajat gracze aufstellung игроки состав"""
)
TEAM = _words(
    """team teams side squad crew pair duo colour color mannschaft seite équipe camp equipo bando
    equipa squadra ploeg lag hold joukkue drużyna tým csapat takım команда 队伍 チーム 팀"""
)
SKILL = _words(
    """skill rating elo mmr sr level strength score points ability power mu trueskill stärke
    spielstärke wertung können niveau force nivel habilidad habilidade livello abilità sterkte
    styrka taso poziom рейтинг уровень"""
)
WINNER = _words(
    """winner winners winning won win wins victor victors victorious victory champion champions
    champ champs winnerteam gewinner sieger siegerin siegerteam gewinnerteam gewonnen sieg gagnant
    gagnants gagnante gagnantes vainqueur vainqueurs victoire gagné ganador ganadores ganadora
    ganadoras ganó victoria vencedor vencedores vencedora vitória vincitore vincitori vincente
    vincenti vittoria winnaar winnaars winst vinnare vinner vinnere vinder vindere voittaja
    voittajat zwycięzca zwycięzcy wygrany wygrani vítěz vítězové győztes győztesek nyertes kazanan
    kazananlar câștigător câștigători победитель победители переможець переможці νικητής νικητές
    vyhrál wygrał vinto ganhou vann vant vandt voitti выиграл 胜者 胜方 赢家 勝者 승자"""
)
LOSER = _words(
    """loser losers losing lost loss lose looser loosers defeated beaten vanquished loserteam
    verlierer verliererin verliererteam verloren besiegte perdant perdants perdante perdantes vaincu
    vaincus perdedor perdedores perdedora perdedoras derrotado derrotados vencido vencidos perdente
    perdenti sconfitto sconfitti verliezer verliezers förlorare taper tapere taber tabere häviäjä
    häviäjät przegrany przegrani poražený poražení vesztes vesztesek kaybeden kaybedenler învins
    învinși проигравший проигравшие переможений ηττημένος ηττημένοι
    prohrál przegrał perdió perdeu perdu perso verloor förlorade tapte tabte hävisi проиграл
    败者 负方 输家 敗者 패자"""
)
DRAW = _words(
    """draw drawn drew draws tie tied unentschieden remis nul égalité empate pareggio pari patta
    gelijk gelijkspel oavgjort uavgjort uafgjort tasapeli remíza döntetlen berabere ничья нічия 平局
    引き分け 무승부"""
)
SCORE = _words(
    """score scores scored points point pts goals goal vp frags rounds sets sätze legs cups caps
    punkte punktzahl tore spielstand endstand buts puntos puntuación goles marcador pontos gols
    golos placar punti punteggio gol reti punten doelpunten stand poäng poeng mål pisteet maalit
    punkty bramki gole body skóre góly pont puan skor счёт очки голы 比分 得分 スコア 점수"""
)
FEWER_IS_BETTER = _words(
    """strokes putts guesses attempts moves mistakes errors faults conceded remaining time schläge
    fehler strafpunkte zeit coups temps golpes tiempo colpi slagen slag lyönnit"""
)
RESULT = _words(
    """result results outcome wl ergebnis resultat ausgang issue resultado risultato esito uitslag
    resultaat tulos wynik výsledek eredmény sonuç результат итог 结果 結果 결과"""
)
PLACE = _words(
    """place placing placement rank ranking position pos finish finished standing platz platzierung
    rang classement puesto posición lugar posição colocação posto posizione piazzamento plaats plek
    plats placering plass sija sijoitus miejsce pořadí místo helyezés sıra место 名次 順位 순위"""
)
DATE = _words(
    """date day when played timestamp ts epoch datetime datum tag spieltag jour fecha día data
    giorno dag dato päivä pvm dzień tarih дата 日期 日付 날짜"""
)
STAMP = _words("timestamp ts epoch created updated modified end ended finished")
TIME = _words("time start started clock uhrzeit zeit heure hora ora tijd tid klo godzina время")
MATCH = _words(
    """match game id no nr num number # round matchid gameid spiel partie runde manche partido
    partida ronda jogo partita wedstrijd potje kamp peli ottelu mecz gra zápas meccs maç матч игра
    race heat table lp"""
)
MATCH_NUMBER = MATCH - _words("round runde ronda manche table heat")
NOTE = _words(
    """note notes comment comments remark remarks memo notiz notizen bemerkung bemerkungen kommentar
    anmerkung commentaire commentaires remarque remarques nota notas comentario comentarios
    observaciones obs opmerking opmerkingen uwagi poznámka примечание комментарий"""
)
GAME = _words("game spiel jeu juego jogo gioco spel gra boardgame")
SCENARIO = _words("scenario difficulty mission szenario schwierigkeit scénario scenariusz")
MAP = SCENARIO | _words("map track course karte strecke carte mapa mappa карта")
PLAYED_AS = _words(
    """hero heroes character characters class faction factions civ civs civilization
    corporation corp deck decks commander role roles kart car held"""
)
# Over numbers, most of these are a finishing place.
POSITION = _words("position positions pos lane poste posición posição posizione positie pozycja")
# Columns that groups keep beside their results, and that say nothing of who won.
ASIDE = (
    PLAYED_AS
    | MAP - {"course"}
    | _words(
        """maps mode weapon server venue location city country stadium pitch court tournament season
    week year month event mvp motm referee ref umpire judge reporter reported recorded entered
    submitted storyteller duration length minutes mins min seconds elo mmr rating skill delta change
    diff difference streak deaths assists damage kda email url link replay neutral pick ban dauer
    minuten ort schiedsrichter saison woche durée lieu arbitre duración árbitro temporada durata
    half halftime ht hz halbzeit przerwy overtime weather wetter pogoda sędzia hala"""
    )
)
# Numbers on a scoreboard.
STATS = _words(
    """kills frags deaths assists damage dmg adr headshots hs healing heals gold gpm xpm cs
    denies saves shots blocks steals rebounds captures revives tode schaden heilung vorlagen
    paraden morts dégâts muertes asistencias daño zabójstwa zgony śmierci asysty obrażenia"""
)
BEST = _words("mvp motm best")
TIE_BREAK = _words(
    """tiebreak tiebreaker tb breaker break decider pens penalties penalty pk shootout shoot
    elfmeter elfmeterschießen stechen verlängerung karne dogrywka penales rigori"""
)
# Headings over whether a match counts.
STATUS = _words("status state stan stav estado stato statut état")
STANDS = _words("played valid counts counted ranked completed confirmed gespielt gültig rozegrany")
STRUCK = _words("invalid void deleted friendly unranked retired dq disqualified gelöscht")
SUBSTITUTE = _words("sub subs substitute substitutes reserve ersatz zmiennik")
MONTH = _words("month monat mois mes miesiąc")
COUNT = _words("count times anzahl mal fois veces vezes volte")
TOTAL = _words("total totals sum subtotal average mean summe gesamt totale totaal итого всего")
OPPONENT = _words(
    """opponent opponents opp enemy enemies against them their versus vs gegner adversaire
    adversaires rival rivales oponente adversário avversario avversari conceded przeciwnik
    przeciwnicy tegenstander motståndare соперник"""
)
ONE_PERSON = _words("winner loser white black opponent sieger verlierer weiß schwarz")
ONESELF = _words("me myself ich moi yo")
SIDE = _words(
    """home away host hosts guest guests visitor visitors left right red blue green yellow orange
    white black light dark good evil north south east west radiant dire allies axis us heim gast
    rot blau weiss schwarz domicile extérieur rouge bleu blanc noir local visitante rojo azul casa
    fora ospiti ospite trasferta thuis uit rood blauw hemma borta hjemme borte koti vieras
    gospodarze goście czerwoni niebiescy białe czarne domácí hosté хозяева гости"""
)
SECOND_SIDE = _words("2 b away guest guests visitor black gast schwarz visitante goście czarne")
BEAT = _words("beat beats def defeated defeats schlägt besiegt bat")
BETWEEN_SIDES = BEAT | _words("v vs versus x gegen")
YES = _words("yes y true ja j oui sí sim tak да wahr vrai verdadero")
NO = _words("no n false nein nee nej non não nie нет falsch faux falso")
PLACE_WORDS = {
    word: place
    for place, words in enumerate(
        [
            "first gold erster premier primero primeiro primo eerste",
            "second silver runner zweiter deuxième segundo secondo tweede",
            "third bronze dritter troisième tercero terceiro terzo derde",
            "fourth vierter quatrième cuarto quarto vierde",
            "fifth fünfter cinquième quinto vijfde",
            "sixth sechster sixième sexto sesto zesde",
            "seventh",
            "eighth",
        ],
        start=1,
    )
    for word in _words(words)
}
WON = WINNER | _words("voitto vinst seier sejr wygrana výhra победа 胜 勝 승")
LOST = LOSER | _words(
    """defeat niederlage défaite derrota sconfitta verlies förlust tap tab tappio
    przegrana porażka prohra поражение 负 敗 패"""
)
MARGIN = _words("margin closeness felt abstand eindruck przewaga wrażenie")
# Whole cells, since several are two words.
MARGINS = {
    split_words(phrase): margin
    for margin, phrases in {
        EVEN: """even, close, tight, narrow, knapp, ausgeglichen, serré, reñido, wyrównany,
        wyrównana, zacięty, zacięta""",
        CLEAR: """clear, clear win, comfortable, solid, klar, deutlich, claro, z przewagą, wyraźny,
        wyraźna""",
        ONE_SIDED: """one-sided, onesided, lopsided, stomp, blowout, rout, einseitig, eindeutig,
        écrasant, paliza, jednostronny, jednostronna, pogrom""",
    }.items()
    for phrase in phrases.split(",")
}
HEADING = (
    PLAYER | PLAYERS | TEAM | WINNER | LOSER | SCORE | RESULT | PLACE | DATE | TIME | MATCH | NOTE
)
SEAT = _words(
    """partner teammate mate captain att def attack attacker offense offence striker forward front
    defence defense defender back goalie keeper goalkeeper angriff sturm abwehr tor vorne hinten
    attaque attaquant défenseur delantero portero attacco difesa"""
)
