"""English words that tell what a mention is. All are in lower case."""

from mdp_cli.speakers.mention import words

MALE_ROLES = words("""
    boy boyfriend brother businessman chairman congressman councilman dad daddy duke emperor father
    foreman fr gentleman grandfather grandpa grandson guy husband imam king lord man monk mr nephew
    papa policeman pope prince sheikh sir son spokesman stepfather uncle waiter
""")
FEMALE_ROLES = words("""
    actress aunt baroness bride businesswoman chairwoman congresswoman councilwoman countess dame
    daughter duchess empress girl girlfriend granddaughter grandma grandmother granny lady madam
    maid mama miss mom mommy mother mrs ms mum niece nun policewoman princess queen sister
    spokeswoman stepmother waitress widow wife woman
""")
ROLES = (MALE_ROLES | FEMALE_ROLES) | words("""
    accountant activist actor adm administrator admiral adviser advisor advocate agent aide
    ambassador analyst appellant applicant archbishop architect artist assistant astronaut athlete
    attorney auditor author ayatollah baby banker barrister biologist bishop blogger boss brigadier
    buyer caller campaigner candidate capt captain cardinal ceo cfo chair chairperson chancellor
    chef chief child citizen clerk client cllr co-founder co-ordinator coach col colleague colonel
    columnist comedian commander commentator commissioner commodore composer constable consultant
    coordinator coroner corporal correspondent councillor councilor counsel cousin critic curator
    customer dean defendant defender democrat dentist deputy designer det detective diplomat
    director doctor dr driver drummer economist editor educator employee employer engineer
    entrepreneur envoy executive expert farmer filmmaker firefighter footballer founder friend gen
    general goalkeeper gov governor guard guest guitarist head historian host insp inspector
    instructor investigator journalist judge justice kid landlord lawmaker lawyer leader lecturer
    legislator lieutenant lt magistrate maj manager marshal mayor member mep meteorologist
    midfielder midwife minister mp msp musician mx neighbor neighbour nominee novelist nurse
    observer officer official opponent organiser organizer owner painter paramedic parent
    participant passenger pastor patient person petitioner philosopher photographer physician
    physicist pilot plaintiff player pm poet politician premier presenter president priest principal
    producer prof professor prosecutor protester psychologist rabbi rapper rep reporter
    representative republican researcher resident respondent rev reverend scholar scientist
    secretary secretary-general sen senator sergeant servant sgt sheriff singer skipper soldier
    solicitor speaker specialist spokesperson stranger striker student substitute superintendent
    supervisor supporter supt surgeon survivor suspect teacher teenager therapist tourist traveler
    traveller treasurer trustee user veteran vice-president victim visitor volunteer voter winger
    witness worker writer
""")
# With a capital, the others are more often part of a name.
TITLES = ROLES - words("""
    baby bride child citizen customer guest guy kid monk observer parent patient stranger survivor
    traveler traveller user visitor voter
""")
TITLE_SURNAMES = words("bishop dean duke farmer king lord pope priest prince")
COMPANY_ENDINGS = words("""
    inc corp corporation co company ltd limited llc plc ag sa gmbh group holdings industries motor
    motors airlines airways international technologies systems energy foods pharmaceuticals
    electronics communications logistics mining steel chemicals partners labs
""")
# What "the company" and its like can mean, though the name doesn't say so.
LOOSE_BODIES = words("""
    company firm group agency organisation organization charity airline carrier bank club newspaper
    paper broadcaster retailer manufacturer maker carmaker automaker regulator watchdog union
    operator utility chain giant
""")
BODIES = (COMPANY_ENDINGS | LOOSE_BODIES) | words("""
    academy administration air airport alliance army assembly association authority board bureau
    cabinet campaign center centre church city coalition college commission committee congress
    council county court daily department embassy federation force foundation fund gazette
    government guardian herald hospital house institute institution journal laboratory league media
    ministry movement museum nations navy network news office panel parliament party post press
    radio republic school senate service services society state states team television times
    tribunal tribune trust tv university watch
""")
THINGS = words("""
    act agreement analysis article avenue bay bill book bridge complaint constitution cup data day
    document email evidence festival filing games island islands lake law lawsuit letter memo
    message mountain park plan poll prize proposal recommendation report research resolution review
    river road ruling source square statement street study survey treaty valley video war website
""")
CROWDS = words("""
    audience authorities both children community couple crew crowd family folks jury many men others
    parents people personnel police some staff troops women
""")
# As speakers, these say no more than "they".
QUANTIFIERS = words("both many others some")
PLACES = words("""
    afghanistan africa america argentina asia australia austria bangladesh belgium bolivia brazil
    britain burma california cambodia canada chile china colombia cuba denmark egypt england
    ethiopia europe finland florida france germany greece haiti hungary iceland india indonesia iran
    iraq ireland israel italy japan kenya korea kuwait lebanon libya malaysia mexico myanmar nepal
    netherlands nigeria norway pakistan palestine peru philippines poland portugal qatar romania
    russia scotland serbia singapore somalia spain sudan sweden switzerland syria taiwan texas
    thailand turkey uganda ukraine venezuela vietnam wales yemen zimbabwe arabia zealand kong lanka
    ankara athens baghdad beijing berlin brussels cairo canberra chicago damascus delhi dublin gaza
    islamabad jerusalem kabul kiev kremlin kyiv london madrid moscow ottawa paris pentagon pyongyang
    rome seoul sydney taipei tehran tokyo toronto vatican washington angeles york
    alabama alaska arizona arkansas colorado connecticut delaware hawaii idaho illinois indiana iowa
    kansas kentucky louisiana maine maryland massachusetts michigan minnesota mississippi missouri
    montana nebraska nevada ohio oklahoma oregon pennsylvania tennessee utah vermont wisconsin
    wyoming albania algeria armenia belarus bosnia bulgaria croatia ecuador estonia ghana guatemala
    honduras kazakhstan kosovo latvia lithuania morocco nicaragua panama rwanda slovakia slovenia
    tanzania tibet tunisia uruguay amsterdam atlanta bangkok barcelona boston dallas detroit
    edinburgh geneva glasgow hollywood istanbul jakarta manchester melbourne miami milan mumbai
    munich philadelphia prague seattle shanghai stockholm venice vienna warsaw
""")
# Words of names that would otherwise pass for a person's.
IMPERSONAL = PLACES | words("""
    reuters bloomberg xinhua interfax jazeera wikinews wikipedia google facebook twitter microsoft
    apple amazon youtube hamas hezbollah taliban labour
""")
REGIONS = words("""
    north south east west northern southern eastern western new united national royal san saint
""")
# Capitalised, but no part of a name.
OPENERS = words("""
    a about according after against all also although among an and another any are as asked at
    because before both but by despite during each earlier even every following for former from
    he her here his how however i if in instead is it its last later like many meanwhile more most
    my next no not now of on once one only or other our over several she since so some speaking
    still such that the their then there these they this those though three through thus to today
    two under unlike until was we well what when where whether which while who why with yes
    yesterday yet you your anyone everybody everyone everything nobody nothing someone something
    monday tuesday wednesday thursday friday saturday sunday january february march july september
    october november december
""")
GREETINGS = words("ah dear hello hey hi oh ok okay please sorry thanks uh um wow yeah")
HONORIFICS = words("miss mr mrs ms")
NATIONALITIES = words("""
    african american arab asian australian brazilian british canadian catholic chinese democratic
    dutch egyptian english european french german greek indian iranian iraqi irish islamic israeli
    italian japanese jewish korean mexican muslim pakistani palestinian russian scottish spanish
    spaniard swedish swiss welsh syrian turkish ukrainian
""")
MALE_NAMES = words("""
    aaron abdul abraham adam adrian ahmad ahmed alan albert alberto alejandro alexander alfred ali
    allan allen andre andreas andrei andrew andy angus anthony anton antonio arnold arthur barack
    barry ben benedict benjamin bernard bernie bert bill billy bob bobby boris brad bradley brandon
    brendan brett brian bruce bryan caleb calvin carl carlos chad charles charlie christopher chuck
    clarence claude clifford clive colin craig curtis dale damian dan daniel danny darren dave david
    dennis derek dick diego dmitri dominic don donald doug douglas duncan dylan earl ed eddie edgar
    edmund eduardo edward edwin elijah emmanuel enrique eric erik ernest ernst ethan eugene evan
    felix fernando francis francisco frank franz fred frederick friedrich gabriel gareth gary gavin
    geoff geoffrey georg george gerald gerard gerhard gilbert giovanni giuseppe glenn gordon graham
    greg gregory hamid hans harold harry harvey hassan heinrich henri henry herbert herman howard
    hugh hugo hussein ian ibrahim igor isaac ivan jack jacob jacques jake james jared jason javier
    jay jeff jeffrey jeremiah jeremy jerome jerry jesus jim jimmy joe joel johann johannes john
    johnny jon jonathan jorge jose joseph josh joshua josé juan julian julius justin karl keith ken
    kenneth kevin khalid kurt kyle lance larry lars lawrence leo leon leonard lewis liam lloyd louis
    lucas ludwig luigi luis luke mahmoud malcolm manuel marc marco marcus mario mark martin marvin
    matt matthew maurice max michael miguel mike mikhail mitch mohamed mohammad mohammed moses
    muhammad mustafa nathan nathaniel neil nicholas nick nicolas nigel noah norman oliver omar oscar
    otto owen pablo paolo patrick paul pedro pete peter phil philip phillip pierre rafael raj ralph
    ramon randy ravi ray raymond ricardo richard rick rob robert roberto rod rodney roger roland ron
    ronald ross roy rudolf rupert russell ryan samuel scott sean sebastian sergei sergio seth simon
    stanley stefan stephen steve steven stuart ted terry theodore thomas tim timothy todd tom tomas
    tony travis trevor tyler vernon victor viktor vincent vladimir walter warren wayne wilhelm
    william wolfgang yuri zachary
""")
FEMALE_NAMES = words("""
    abigail ada agnes aisha alexandra alice alicia alison allison amanda amelia amina amy ana andrea
    angela anita ann anna anne annie ashley audrey barbara beatrice becky belinda beth betty beverly
    bonnie brenda bridget brittany cara carla carmen carol caroline carolyn carrie catherine cathy
    cecilia charlotte cheryl chloe christina christine cindy claire clara clare claudia colleen
    connie constance cynthia daisy dana danielle debbie deborah debra denise diana diane dianne
    donna doris dorothy edith eileen elaine eleanor elena eliza elizabeth ella ellen emily emma
    erica erin esther ethel eva eve evelyn fatima fiona florence frances gail gillian gina gloria
    grace greta gwen hannah harriet heather helen hillary holly ines ingrid irene irina isabel
    isabella jacqueline jane janet janice jasmine jeanne jennifer jenny jessica jill joan joanna
    joanne josephine joy joyce judith judy julia julie juliet karen kate katharine katherine
    kathleen kathryn kathy katie katrina kimberly kirsten kristen kristin laura lauren leah leila
    lena lillian lily linda lisa liz lois lori lorraine louise lucia lucy lydia lynn madeleine
    maggie marcia margaret margot maria marian marianne marie marilyn marina marion marjorie marta
    martha mary matilda maureen maya megan melanie melissa meredith michelle mildred mira miranda
    miriam molly monica nadia nancy naomi natalia natalie natasha nicola nicole nina nora norma olga
    olivia pamela patricia paula penny phyllis priya rachel rebecca regina renee rita roberta rosa
    rose rosemary ruth sally samantha sandra sara sarah sharon sheila shirley silvia simone sofia
    sonia sophia sophie stacy stella stephanie sue susan susanna suzanne sylvia tanya tara teresa
    theresa tiffany tina tracy ursula valerie vanessa vera veronica vicky victoria violet vivian
    wendy yulia yvonne zoe
""")
# Alone, these are hardly people.
MONTH_NAMES = words("april may june august")
PARTICLES = words("al bin da de del della di dos du el ibn la le van von der den")
SUFFIXES = words("jr sr ii iii")
# With a word of BODIES, these make a name that many bodies have.
OFFICE_WORDS = words("""
    affairs appeal appeals central chief coast defence defense deputy district education electoral
    emergency environment federal finance fire foreign health high home interior labor labour
    national prime public security supreme trade transport treasury vice
""")
PLURAL_ENDINGS = ("ists", "ians", "ants", "ents", "ors", "ees", "ics", "ies", "ts")
PREPOSITIONS = words("about against at by for from in into near of on over than to toward with")
FUNCTION_WORDS = PREPOSITIONS | words("""
    after although and are as be because been before but had has have however if is meanwhile or
    since so then until was were when where which while who will would yesterday today
""")
# Plurals that are mostly people.
HUMAN_PLURALS = ("ists", "ians", "icans", "crats", "smen")
