# What books say in any game. Games' own phrases may use these slots.
ignore:
  - hit dice/die/points, (<number>) <dice>
  - <number> <dice> <health>
  - hp/hd/хиты/хитов, <number> <dice>
  - кост* хитов/здоровья, <dice>
  - <harm> per/за/x/times/less/меньше
  - <dice> <health> per
  - <harm> +/plus <number>
  - <harm> + <dice>
  - <harm> for each/every
  - (<number>) <dice> <type> (, <type>) , or/and <type> damage
  - <number> %/percent chance of success
  - <number> %/percent chance per level/point/step/foot/hd
  - 100 %/percent chance
  - <dice> <not a thing>
  - <dice> hit dice/die
  - table/list of <dice>
  - <dice> *ыми
  - <roll> <dice> <more to it>
  - <roll> <dice> for … , add

'damage: (<harm>, <more harm…>)':
  - <harm> (<more harm>) (<more harm>)

'roll: <dice>':
  - <dice> <things>
  - <roll> <dice>
  - regain*/gain*/heal*/restore*/восстанавлива*/получа* <number> <dice> <health>

'roll: d<sides><=<number> vs 1':
  - <number> in <sides> chance
  - <number> шанс* из <sides>
  - шанс* <number> из <sides>

'roll: d100<=<number> vs 1':
  - <number> %/percent chance
  - вероятност*/шанс* (в) <number> %/процент*

sides: { '3': ['3'], '4': ['4'], '6': ['6'], '8': ['8'], '10': ['10'], '12': ['12'], '20': ['20'] }
roll: [roll/rolls/rolling (a/an/one), брось/бросьте/бросает/бросают/бросить/киньте]
more to it: [', (and/и) add/subtract/keep/keeping/добав*/прибав*/прибавь*/вычт*/вычит*', and adds/subtracts, ', and take/use/choose/pick the *est/higher/lower/better/worse', ', plus/minus/drop/dropping/twice']
not a thing: [is/as/was/has/its/this/plus/minus/less/unless/times/vs/versus/bonus/rolls/tables/results/tests/checks/becomes/increases/equals/means/determines/deals/does/gives/grants/takes/uses/adds/costs/shows/mechanics/rules/across/points/values/wins]
health: [hit points, hp/хитов/хита]
things:
  - (more/additional/extra) *s/feet/ft/gp/sp/cp/pp/ep/gold/silver/copper/hp
  - (temporary) hit points
  - (временных) хитов/хита/раунд*/минут*/час*/дн*/день/недел*/месяц*/лет/год*/фут*/миль/мил*/заряд*/зм/см/мм/монет*

harm:
  <dice> <type>:
    - (<number>) <dice> (points of) (<type>) damage/dmg
    - (<number>) <dice> (damage) <type> (damage)
    - <dice> <number> <type> damage
    - (<number>) <dice> (<type>) урон* (от) (<type>)
    - (<type>) урон* (<type>) (<number>) <dice>

more harm:
  <harm>: [', plus/and/плюс/и (an) (additional/extra) <harm>', + <harm>]
  <number> <type>: [', plus/and <number> <type> damage']

type:
  acid: [acid, кислот*/кислотн*]
  bludgeoning: [bludgeoning, дробящ*/дроблени*]
  cold: [cold, холод*/холодн*]
  fire: [fire, огн*/огненн*/огонь]
  force: [force, силов* (полем), силой]
  lightning: [lightning, электричеств*/электрическ*/молни*]
  necrotic: [necrotic, некротическ* (энерги*)]
  piercing: [piercing, колющ*]
  poison: [poison, яд*/ядовит*]
  psychic: [psychic, психическ* (энерги*)]
  radiant: [radiant, излучени*/лучист*/сияющ*]
  slashing: [slashing, рубящ*/режущ*]
  thunder: [thunder, звук*/звуков*/гром*/громов*]
