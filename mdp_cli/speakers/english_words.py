"""English words that tell what a mention is. All are in lower case."""

from mdp_cli.speakers.mention import words

MALE_ROLES = words("""
    mr sir lord king prince duke emperor pope father fr brother son husband uncle man boy
    spokesman chairman congressman businessman councilman policeman foreman sheikh imam boyfriend
    grandfather
""")
FEMALE_ROLES = words("""
    mrs ms miss dame lady madam queen princess duchess baroness mother sister daughter wife aunt
    woman girl spokeswoman chairwoman congresswoman businesswoman councilwoman policewoman actress
    widow girlfriend grandmother
""")
ROLES = (MALE_ROLES | FEMALE_ROLES) | words("""
    mx dr prof sen rep gov gen lt col maj capt sgt adm det insp supt rev cllr pm mp msp mep ceo cfo
    accountant activist actor administrator admiral adviser advisor advocate agent aide ambassador
    analyst archbishop architect artist assistant astronaut attorney auditor author ayatollah
    banker barrister biologist bishop blogger boss campaigner candidate captain cardinal chair
    chairperson chancellor chef chief clerk coach co-founder colleague colonel columnist commander
    commentator commissioner constable consultant coordinator coroner correspondent councillor
    councilor counsel cousin critic curator dean defendant defender democrat deputy designer
    detective diplomat director doctor driver economist editor employee engineer entrepreneur envoy
    executive expert farmer firefighter founder friend general goalkeeper governor guard head
    historian host inspector investigator journalist judge justice lawmaker lawyer leader lecturer
    legislator lieutenant magistrate manager marshal mayor member meteorologist midfielder minister
    musician neighbor neighbour nominee nurse officer official organiser organizer owner passenger
    pastor person physician pilot plaintiff player politician premier presenter president priest
    principal producer professor prosecutor rabbi reporter representative republican researcher
    resident reverend scientist secretary secretary-general senator sergeant sheriff singer soldier
    solicitor speaker specialist spokesperson striker student superintendent supervisor surgeon
    suspect teacher teenager treasurer vice-president victim volunteer witness worker writer
""")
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
    act analysis article avenue bay bill bridge cup data day document email evidence festival games
    island islands lake law letter memo message mountain park poll prize report research review
    river road source square statement street study survey valley war website
""")
CROWDS = words("""
    police people staff crew family couple children men women parents authorities many some others
    both jury troops
""")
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
NATIONALITIES = words("""
    african american arab asian australian brazilian british canadian catholic chinese democratic
    dutch egyptian english european french german greek indian iranian iraqi irish islamic israeli
    italian japanese jewish korean mexican muslim pakistani palestinian russian scottish spanish
    spaniard swedish swiss welsh syrian turkish ukrainian
""")
MALE_NAMES = words("""
    aaron abdul adam ahmed alan albert alexander ali andrew andy anthony antonio arthur barack ben
    benjamin bernard bill bob boris brian bruce carl carlos charles christopher colin craig dan
    daniel dave david dennis diego donald douglas edward eric felix francis frank fred gary george
    gordon graham greg hans harry hassan henry howard hugo ian ibrahim igor ivan jack jacob jacques
    james jason javier jeff jeffrey jeremy jim joe john jonathan jorge jose josé joseph josh juan
    karl keith ken kenneth kevin larry liam louis luis luke marco marcus mark martin matt matthew
    michael miguel mike mohamed mohammed muhammad nathan neil nicholas nick nicolas nigel noah
    oliver omar oscar owen pablo patrick paul pedro peter philip pierre rafael raj ralph ravi ray
    richard rick rob robert roger ron ronald roy ryan samuel scott sean sergei simon stephen steve
    steven stuart ted theodore thomas tim timothy todd tom tomas tony victor vincent vladimir
    walter wayne william
""")
FEMALE_NAMES = words("""
    aisha alice alison amanda amelia amina amy ana angela ann anna anne barbara beth betty carla
    carmen carol caroline catherine charlotte chloe christina christine cindy claire clara dana
    deborah diana diane donna dorothy elena elizabeth ellen emily emma eva fatima fiona grace
    hannah heather helen hillary ines ingrid irene isabel jane janet jennifer jenny jessica jill
    joan joanna judith julia julie karen kate katherine kathleen katie laura lauren leila lena
    linda lisa louise lucia lucy margaret maria marie marta martha mary maya megan melissa michelle
    mira monica nadia nancy natalie natasha nicola nicole nina nora olga olivia pamela patricia
    paula priya rachel rebecca rita rosa rose ruth sally sandra sara sarah sharon sofia sophie
    stephanie sue susan teresa theresa tina valerie vera victoria wendy zoe
""")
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
